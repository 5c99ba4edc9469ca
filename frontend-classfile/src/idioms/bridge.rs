//! Compilers' bridges.
//!
//! For `class Box implements Sink<String>`, javac and ecj add `put(Object)`, which casts and calls `put(String)`. That
//! call is the only record that `put(String)` overrides `Sink.put`. javac also adds a bridge with an unchanged
//! descriptor where a public class inherits a public method from a package-private one.

use nullrtc_classfile::opcode::{INVOKEINTERFACE, INVOKESPECIAL, INVOKEVIRTUAL};
use nullrtc_classfile::{ClassFile, Code, Result};

/// The descriptor of the method called `name` that the bridge calls.
pub(crate) fn bridge_target<'c>(class: &'c ClassFile, name: &str, code: Option<&Code>) -> Result<Option<&'c str>> {
    for instruction in code.map(Code::instructions).transpose()?.unwrap_or_default() {
        if matches!(instruction.opcode, INVOKEVIRTUAL | INVOKESPECIAL | INVOKEINTERFACE) {
            let callee = class.member(instruction.constant())?;
            if callee.name == name {
                return Ok(Some(callee.descriptor));
            }
        }
    }
    Ok(None)
}
