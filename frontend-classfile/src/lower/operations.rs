//! Sorts the opcodes by what lowering does with them, so that an instruction takes one look-up and one jump.

use nullrtc_classfile::opcode::*;

#[derive(Clone, Copy)]
pub(super) enum Operation {
    /// Touches no reference and no local's contents.
    Plain {
        popped: u8,
        pushed: u8,
    },
    /// `aload` in a short form.
    LoadReference {
        slot: u8,
    },
    /// Any other `aload`, any store, and `wide`.
    Variable,
    ReadField,
    WriteField,
    Call,
    CallDynamic,
    Null,
    Constant,
    New,
    NewArray,
    LoadElement,
    StoreElement,
    /// Dereferences the deepest slot that it pops, and touches no other reference.
    Dereference {
        popped: u8,
        pushed: u8,
    },
    InstanceOf,
    Throw,
    Cast,
    Pop,
    Duplicate {
        count: u8,
        skipped: u8,
    },
    Swap,
    ReturnReference,
    ReturnInteger,
    Return,
    /// A jump that may test a reference, or a `jsr`.
    Branch,
}

impl Operation {
    pub(super) fn of(opcode: u8) -> Self {
        static BY_OPCODE: [Operation; 256] = {
            let mut table = [Operation::Swap; 256];
            let mut opcode = 0;
            while opcode < table.len() {
                table[opcode] = classify(opcode as u8);
                opcode += 1;
            }
            table
        };
        BY_OPCODE[usize::from(opcode)]
    }
}

const fn classify(opcode: u8) -> Operation {
    use Operation::*;
    match opcode {
        ALOAD_0..=ALOAD_3 => LoadReference { slot: opcode - ALOAD_0 },
        ALOAD | ISTORE..=ASTORE_3 | WIDE => Variable,
        GETSTATIC | GETFIELD => ReadField,
        PUTSTATIC | PUTFIELD => WriteField,
        INVOKEVIRTUAL..=INVOKEINTERFACE => Call,
        INVOKEDYNAMIC => CallDynamic,
        ACONST_NULL => Null,
        LDC | LDC_W | LDC2_W => Constant,
        NEW => New,
        NEWARRAY | ANEWARRAY | MULTIANEWARRAY => NewArray,
        AALOAD => LoadElement,
        AASTORE => StoreElement,
        IALOAD..=SALOAD => Dereference { popped: 2, pushed: slots_of_type(opcode - IALOAD) },
        IASTORE..=SASTORE => Dereference { popped: 2 + slots_of_type(opcode - IASTORE), pushed: 0 },
        ARRAYLENGTH => Dereference { popped: 1, pushed: 1 },
        MONITORENTER | MONITOREXIT => Dereference { popped: 1, pushed: 0 },
        INSTANCEOF => InstanceOf,
        CHECKCAST => Cast,
        ATHROW => Throw,
        POP => Pop,
        DUP..=DUP2_X2 => Duplicate { count: (opcode - DUP) / 3 + 1, skipped: (opcode - DUP) % 3 },
        SWAP => Swap,
        ARETURN => ReturnReference,
        IRETURN | LRETURN => ReturnInteger,
        RETURN => Return,
        IFEQ | IFNE | IF_ACMPEQ | IF_ACMPNE | IFNULL | IFNONNULL | JSR | JSR_W => Branch,
        _ => {
            let (popped, pushed) = stack_effect(opcode);
            Plain { popped, pushed }
        }
    }
}

/// How many slots the instruction pops, and how many it pushes.
const fn stack_effect(opcode: u8) -> (u8, u8) {
    // In most groups the types take turns as int, long, float, double, so the odd opcodes are the wide ones.
    let width = 1 + opcode % 2;
    match opcode {
        ILOAD..=DLOAD => (0, slots_of_type(opcode - ILOAD)),
        ILOAD_0..ALOAD_0 => (0, slots_of_type((opcode - ILOAD_0) / 4)),
        POP2 => (2, 0),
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

/// Loads and stores come in the order int, long, float, double, and then only narrow types.
pub(super) const fn slots_of_type(type_index: u8) -> u8 {
    if matches!(type_index, 1 | 3) { 2 } else { 1 }
}
