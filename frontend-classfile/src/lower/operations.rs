//! What the instructions that touch no reference do to the stack.

/// How many slots the instruction pops, and how many it pushes.
#[inline]
pub(super) fn stack_effect(opcode: u8) -> (usize, usize) {
    // In most groups the types take turns as int, long, float, double, so the odd opcodes are the wide ones.
    let width = 1 + usize::from(opcode % 2);
    match opcode {
        0x02..=0x08 | 0x0b..=0x0d | 0x10 | 0x11 => (0, 1), // iconst, fconst, bipush, sipush
        0x09 | 0x0a | 0x0e | 0x0f => (0, 2),               // lconst, dconst
        0x60..=0x73 | 0x7e..=0x83 => (2 * width, width),   // add, sub, mul, div, rem; and, or, xor
        0x78..=0x7d => (width + 1, width),                 // shifts
        0x85 | 0x87 | 0x8c | 0x8d => (1, 2),               // i2l, i2d, f2l, f2d
        0x88 | 0x89 | 0x8e | 0x90 => (2, 1),               // l2i, l2f, d2i, d2f
        0x94 | 0x97 | 0x98 => (4, 1),                      // lcmp, dcmp
        0x95 | 0x96 => (2, 1),                             // fcmp
        0x9b..=0x9e | 0xaa | 0xab => (1, 0),               // iflt to ifle; switches
        0x9f..=0xa4 => (2, 0),                             // if_icmp
        _ => (0, 0),                                       // nop, neg, goto, conversions that keep the width
    }
}
