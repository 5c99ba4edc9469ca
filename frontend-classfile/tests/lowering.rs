//! Lowering code that no compiler writes.

use nullrtc_classfile::opcode::{ACONST_NULL, ARETURN, ICONST_0, IFEQ};
use nullrtc_classfile::{ClassError, ClassFile};
use nullrtc_frontend_classfile::{declare, lower};
use nullrtc_ir::{Demand, Id, MethodId};

const RETURN_NULL: [u8; 2] = [ACONST_NULL, ARETURN];
const NO_LINES: [u8; 2] = [0, 0];

/// A class whose only method is `static A f()`.
fn class_with(max_stack: u16, code: &[u8], line_table: &[u8]) -> Vec<u8> {
    let numbers = |numbers: &[u16]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_be_bytes()));
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let texts =
        ["A", "f", "()LA;", "Code", "LineNumberTable"].map(|it| [&[1, 0, it.len() as u8], it.as_bytes()].concat());
    let code = [numbers(&[max_stack, 0]), sized(code), numbers(&[0, 1, 5]), sized(line_table)].concat();
    let pool = [numbers(&[0xCAFE, 0xBABE, 0, 49, 7]), texts.concat(), vec![7, 0, 1]].concat();
    [pool, numbers(&[0, 6, 0, 0, 0]), numbers(&[1, 8, 2, 3, 1, 4]), sized(&code), numbers(&[0])].concat()
}

fn event_count(bytes: &[u8], all_lines: bool) -> Result<usize, ClassError> {
    let class = ClassFile::parse(bytes)?;
    let demand = Demand { methods: vec![MethodId::new(0)], all_lines, ..Demand::default() };
    Ok(lower(&class, &declare(&class)?, &demand)?.events.len())
}

#[test]
fn a_cut_off_line_table_is_refused_whether_its_lines_are_wanted_or_not() {
    for all_lines in [false, true] {
        assert_eq!(event_count(&class_with(1, &RETURN_NULL, &[0, 1, 0, 0, 0, 7]), all_lines).unwrap(), 1);
        let error = event_count(&class_with(1, &RETURN_NULL, &[0, 5, 0, 0, 0, 7]), all_lines).unwrap_err();
        assert!(error.to_string().contains("ends early"), "{error}");
    }
}

#[test]
fn only_real_edges_make_a_method_too_tangled() {
    let early_return = [ICONST_0, IFEQ, 0, 5, ACONST_NULL, ARETURN];
    let code = [early_return.repeat(4000), RETURN_NULL.into()].concat();
    assert_eq!(event_count(&class_with(2000, &code, &NO_LINES), false).unwrap(), 4001);
    assert_eq!(event_count(&class_with(2200, &code, &NO_LINES), false).unwrap(), 0);
}
