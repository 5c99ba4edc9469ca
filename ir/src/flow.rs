//! The code of a class as events, over values in SSA form.
//!
//! Only references are followed; any other value is [`ValueId::UNTRACKED`]. All methods of a class share its flat
//! tables, and each owns a range of them. Code that cannot be reached is left out.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use crate::table::id;
use crate::{FlowEvent, IdRange, InjectionPoint, Table, TypeUse};

id!(MethodId, "m");
id!(MemberId, "r");
id!(EventId, "e");
id!(ValueId, "v");
id!(BlockId, "b");
id!(EdgeId, "j");
id!(LocalId, "l");

impl ValueId {
    /// The first row of every table of values: one about which nothing is known or learnt.
    pub const UNTRACKED: Self = Self(0);
}

/// What the passes need of a class. The frontend reads no other code and yields no other events.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    /// In the order of their declaration.
    pub methods: Vec<MethodId>,
    /// Whether `int` and `long` parameters, returns and field writes are events too.
    pub integers: bool,
    /// Whether receivers and the ends of constructors are.
    pub receivers: bool,
    /// Whether stores to locals without an annotation are.
    pub bare_locals: bool,
    /// Whether all lines are wanted, and not only those that tell the copies of a `finally` body.
    pub all_lines: bool,
    /// Whether [`ClassFlow::calls`], [`ClassFlow::nulls`] and [`Step::Needs`] are.
    pub trails: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ClassFlow<'a> {
    /// The methods that were lowered, in the order of their declaration.
    pub methods: Vec<MethodFlow>,
    pub members: Table<MemberId, MemberRef<'a>>,
    pub events: Table<EventId, FlowEvent>,
    pub values: Table<ValueId, Value>,
    pub blocks: Table<BlockId, Block>,
    pub steps: Vec<Step>,
    pub edges: Table<EdgeId, Edge>,
    pub merges: Vec<Merge>,
    pub locals: Table<LocalId, Local<'a>>,
    /// The annotated types of casts.
    pub casts: Vec<TypeUse>,
    pub cast_classes: Vec<&'a str>,
    /// What the code does with values, apart from the events and the dereferences among the steps.
    pub uses: Vec<(ValueId, Use)>,
    /// The lambdas and method references that the code makes.
    pub functions: Vec<FunctionValue>,
    pub calls: Vec<Call>,
    /// Each [`Value::Null`] with the offset of its instruction, in the order of the values.
    pub nulls: Vec<(ValueId, u16)>,
    /// Offsets at which source lines start, and those lines; sorted within each method.
    pub lines: Vec<(u16, u16)>,
    /// The source name of each parameter, or nothing.
    pub parameter_names: Vec<&'a str>,
    /// How many more constants the class can hold.
    pub constant_room: usize,
    /// Whether a private static method can be added.
    pub can_host_helpers: bool,
}

impl<'a> ClassFlow<'a> {
    /// `value` without the local variables and casts that it went through.
    pub fn root(&self, value: ValueId) -> ValueId {
        match self.values[value] {
            Value::Stored { root, .. } | Value::Cast { root, .. } => root,
            _ => value,
        }
    }

    /// The place of `method` among [`Self::methods`], if it was lowered.
    pub fn place_of(&self, method: MethodId) -> Option<usize> {
        self.methods.binary_search_by_key(&method, |lowered| lowered.method).ok()
    }

    pub fn line(&self, method: &MethodFlow, offset: u16) -> Option<u16> {
        let lines = &self.lines[method.lines.clone()];
        let after = lines.partition_point(|&(start, _)| start <= offset);
        lines.get(after.saturating_sub(1)).map(|&(_, line)| line)
    }

    pub fn parameter_name(&self, method: &MethodFlow, index: u8) -> Option<&'a str> {
        self.parameter_names[method.parameter_names.clone()].get(usize::from(index)).copied().filter(|n| !n.is_empty())
    }

    /// The local that a `local-store` event writes.
    pub fn stored_local(&self, event: &FlowEvent) -> Option<&Local<'a>> {
        match self.values[event.value] {
            Value::Stored { local, .. } => Some(&self.locals[local]),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct MethodFlow {
    pub method: MethodId,
    pub events: IdRange<EventId>,
    pub values: IdRange<ValueId>,
    /// The first is the entry. Each other block comes after at least one of its predecessors.
    pub blocks: IdRange<BlockId>,
    /// Sorted by the edge.
    pub merges: Range<usize>,
    pub calls: Range<usize>,
    pub lines: Range<usize>,
    pub parameter_names: Range<usize>,
    /// How many bytes the code can grow by and still be loaded, and compiled if it is now.
    pub byte_room: usize,
    /// How many slots its variables take.
    pub locals: usize,
    /// How many bytes it can grow by and still be loaded.
    pub loadable_room: usize,
    /// Whether it has a handler for every exception, as `finally` and `synchronized` make.
    pub has_catch_all: bool,
    pub delegation: Delegation,
    /// The offset of a constructor's only call of `super(...)`, if the variable `this` never changes.
    pub super_call: Option<u16>,
    /// Whether the code was too tangled to follow, so that only the events at its entry are known.
    pub entry_only: bool,
}

/// Which constructor a constructor calls first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delegation {
    /// It is no constructor, or never gets that far.
    #[default]
    None,
    Super,
    This(MemberId),
    /// It may call several, or no longer has `this` where it returns.
    Unclear,
}

/// A field or method as an instruction names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub offset: u16,
    /// An `invokedynamic` names no class.
    pub member: MemberId,
    pub callee: Callee,
    pub receiver: ValueId,
    /// One for each parameter in the descriptor.
    pub arguments: SmallVec<[ValueId; 4]>,
    /// What lies on top of the stack after the call, if that is its result or the object that it has constructed.
    pub result: ValueId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A static method, or a call site that a language such as Groovy links at run time.
    Static,
    Instance,
    Constructor,
    /// The call makes a method reference, such as `list::add`. Its arguments are what that captures.
    Reference(MemberId),
    /// The call makes a lambda. Its arguments, past the `skipped` receiver, become the first parameters of `body`.
    Lambda {
        body: MethodId,
        skipped: u8,
    },
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    Null,
    /// Surely an object.
    Object(Proof),
    NewArray,
    /// What a parameter, field read, call or array load yields.
    Event(EventId),
    /// One of the values that the [`Merge`]s of this value bring.
    Merged,
    /// `of`, as held by a variable that the class file describes. Loads yield it only if that may change its contract.
    Stored {
        of: ValueId,
        root: ValueId,
        local: LocalId,
    },
    /// `of`, after a cast.
    Cast {
        of: ValueId,
        root: ValueId,
        to: CastTo,
    },
    /// Surely an object, and of the same type as `of`: the result of `Objects.requireNonNull` or an array's `clone`.
    Like {
        of: ValueId,
        proof: Proof,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastTo {
    /// By its place in [`ClassFlow::casts`].
    AnnotatedType(u32),
    /// By its place in [`ClassFlow::cast_classes`].
    Class(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Compared with the constant null, or the selector of a `switch` with `case null`.
    NullTest,
    InstanceOf,
    /// With `==`, to anything but the constant null.
    Comparison,
    /// The next instruction drops it, or casts it to `Void`.
    Dropped,
    /// It becomes this parameter of a lambda's body.
    Captured {
        body: MethodId,
        index: u8,
    },
    /// Any other that needs the value, such as a `throw` or a concatenation.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionValue {
    pub value: ValueId,
    /// The method of the interface, as the call site names it.
    pub implements: MemberId,
    pub body: FunctionBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionBody {
    Lambda(MethodId),
    Reference(MemberId),
}

/// Why a value is known to be an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Allocation,
    Constant,
    This,
    CaughtException,
    Boxing,
    Concatenation,
    Lambda,
    Test,
    Dereference,
    Required,
    EarlierCheck,
    CalleeCheck,
    EveryPath,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Allocation => "an allocation",
            Self::Constant => "a constant",
            Self::This => "being `this`",
            Self::CaughtException => "a caught exception",
            Self::Boxing => "boxing",
            Self::Concatenation => "string concatenation",
            Self::Lambda => "a lambda",
            Self::Test => "a null test",
            Self::Dereference => "an earlier dereference",
            Self::Required => "Objects.requireNonNull",
            Self::EarlierCheck => "an earlier check",
            Self::CalleeCheck => "the callee's own return check",
            Self::EveryPath => "a proof on each path",
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub steps: Range<usize>,
    pub edges: IdRange<EdgeId>,
    /// The offset of its first instruction. The entry has none.
    pub start: Option<u16>,
    /// Where code can go that is to run last in it: before its jump, or else after its last instruction.
    pub end: InjectionPoint,
    /// Whether its last instruction is a `throw`.
    pub throws: bool,
}

/// What happens in a block, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Event(EventId),
    /// The code goes on only if the value is an object.
    Survives(ValueId, Proof),
    /// The instruction at this offset throws a `NullPointerException` if the value is null.
    Needs(ValueId, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: BlockId,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Plain,
    /// Taken only if the value is an object.
    IfObject(ValueId),
    /// To a handler, from any point of the block: only what held at its start is known.
    Exception,
}

/// Along `edge`, the merged value `into` is `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merge {
    pub edge: EdgeId,
    pub into: ValueId,
    pub value: ValueId,
}

/// One live range of a variable, from the debug tables or from its annotations.
#[derive(Clone, Debug)]
pub struct Local<'a> {
    /// Known only with debug tables, and so is the type apart from its annotations.
    pub name: Option<&'a str>,
    pub descriptor: Option<&'a str>,
    pub slot: u16,
    pub live: Range<u32>,
    /// Its place in the descriptor, if it is a parameter.
    pub parameter: Option<u8>,
    pub ty: TypeUse,
}
