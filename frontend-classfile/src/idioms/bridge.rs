//! Compilers' bridges.
//!
//! For `class Box implements Sink<String>`, javac and ecj add `put(Object)`, which casts and calls `put(String)`. That
//! call is the only record that `put(String)` overrides `Sink.put`. javac also adds a bridge with an unchanged
//! descriptor where a public class inherits a public method from a package-private one.

use crate::error::Result;
use crate::format::opcode::{INVOKEINTERFACE, INVOKESPECIAL, INVOKEVIRTUAL};
use crate::format::{ClassFile, Code, instructions};

/// The descriptor of the method called `name` that the bridge calls.
pub(crate) fn bridge_target<'c>(class: &'c ClassFile, name: &str, code: Option<&Code>) -> Result<Option<&'c str>> {
    for instruction in instructions(code.map_or(&[], |code| code.bytes)) {
        let instruction = instruction?;
        if matches!(instruction.opcode, INVOKEVIRTUAL | INVOKESPECIAL | INVOKEINTERFACE) {
            let [_, callee, descriptor] = class.member_constants(instruction.constant())?;
            if class.utf8(callee)? == name {
                return class.utf8(descriptor).map(Some);
            }
        }
    }
    Ok(None)
}
