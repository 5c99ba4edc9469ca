//! Assembles the observations of one method: each copies what it needs, and calls a hook of the run-time library.
//!
//! Behind the method's own variables come its shadows, the time at which the current call started, and the operands
//! that were set aside for that call. Only the shadows outlast an instruction, so only they are in the frames.
//!
//! No receiver and no array is ever stored and loaded again, since the message of a `NullPointerException` tells where
//! the JVM got it from.

mod assembly;
mod calls;
mod sites;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{Code, Instruction};
use nullrtc_ir::{InjectionPoint, InstrumentationAction, MethodPlan, Observation, Observing};

use self::assembly::Assembly;
use self::calls::OpenCall;
pub(crate) use self::sites::SiteNumber;
use self::sites::number_sites;
use crate::assembler::Put;
use crate::code::{CodeEditor, Point};
use crate::emitter::Emitter;
use crate::error::{Fault, Result, misfit};
use crate::original::Method;

pub(crate) struct Observer<'p> {
    plan: &'p MethodPlan,
    first_shadow: u16,
    /// The variable for the start of a call. Those for its operands follow.
    since: u16,
    call: Option<OpenCall<'p>>,
    /// For each action, the site of its literal and its own.
    numbers: Vec<[SiteNumber; 2]>,
}

impl<'p> Observer<'p> {
    /// Makes room for the shadows, and clears them at entry.
    pub(crate) fn start(
        emitter: &mut Emitter,
        editor: &mut CodeEditor,
        method: &Method,
        plan: &'p MethodPlan,
    ) -> Result<Self> {
        let observations = || plan.actions.iter().filter_map(observation).map(|it| &it.does);
        let shadows = observations().flat_map(Observing::shadows).max().map_or(0, |last| last.saturating_add(1));
        let kept =
            observations().filter_map(|it| if let Observing::CallStart { keeps } = it { Some(keeps) } else { None });
        let for_calls = kept.map(|keeps| 1 + keeps.len().min(u8::MAX.into()) as u16).max().unwrap_or(0);
        let first_shadow = editor.reserve_locals(shadows.saturating_add(for_calls))?;
        if shadows > 0 {
            let object = emitter.pool.class("java/lang/Object")?;
            editor.add_to_frames(method.first_frame(emitter)?, first_shadow, shadows, object);
            editor.insert(Point::Entry, |code| {
                (first_shadow..first_shadow + shadows).for_each(|slot| code.put_clear(slot));
                Ok(1)
            })?;
        }
        let numbers = number_sites(emitter, plan)?;
        Ok(Self { plan, first_shadow, since: first_shadow + shadows, call: None, numbers })
    }

    /// Inserts the observation that is the action with this `index`.
    pub(crate) fn insert<'c>(
        &mut self,
        emitter: &mut Emitter,
        editor: &mut CodeEditor<'c>,
        method: &Method<'_, 'c, '_>,
        index: usize,
        Observation { at, does }: &'p Observation,
    ) -> Result<()> {
        let point = point(editor, method.code, *at)?;
        let mut code = Assembly::new(emitter, self.first_shadow, self.numbers[index]);
        match (does, point) {
            (Observing::Parameter { index, into, .. }, Point::Entry) => code
                .load(method.reference_parameter(*index)?)
                .profile()?
                .hook("parameter", "O", "O")?
                .store(Some(*into)),
            (Observing::Tap { parameter: Some(index), .. }, Point::Entry) => {
                code.load(method.reference_parameter(*index)?).hook("tap", "O", "V")?
            }
            (Observing::Tap { parameter: None, .. }, Point::Before(Instruction { opcode: ARETURN, .. })) => {
                code.bytes(&[DUP]).hook("tap", "O", "V")?
            }
            (Observing::Read { into, .. }, Point::After(read)) => {
                let (before, after, hook, takes): (&[u8], &[u8], _, _) = match read.opcode {
                    GETSTATIC => (&[], &[DUP, ACONST_NULL, SWAP], "fieldRead", "OO"),
                    GETFIELD => (&[DUP], &[DUP_X1], "fieldRead", "OO"),
                    AALOAD => (&[DUP2], &[DUP_X2], "elementRead", "OIO"),
                    _ => return Err(misplaced(does, *at)),
                };
                code.bytes(before).insert(editor, Point::Before(read))?;
                code.profile()?.bytes(after).hook(hook, takes, "O")?.store(Some(*into))
            }
            (Observing::Write { from, .. }, Point::Before(write)) => {
                let (before, hook, takes, after): (&[u8], _, _, &[u8]) = match write.opcode {
                    PUTSTATIC => (&[ACONST_NULL], "fieldWrite", "OO", &[]),
                    PUTFIELD => (&[DUP2, POP], "fieldWrite", "OO", &[]),
                    AASTORE => (&[DUP_X2, POP, DUP2], "elementWrite", "OIO", &[DUP2_X1, POP2]),
                    _ => return Err(misplaced(does, *at)),
                };
                code.bytes(before).trail(from)?.hook(hook, takes, "V")?.bytes(after)
            }
            (Observing::EarlyWrite { from, .. }, Point::After(Instruction { opcode: INVOKESPECIAL, .. })) => {
                code.load(0).trail(from)?.hook("fieldWrite", "OO", "V")?
            }
            (Observing::Return { from, .. }, _) => code.trail(from)?.hook("returned", "O", "V")?,
            (Observing::Crash { from, .. }, _) => code.trail(from)?.hook("crashes", "O", "V")?,
            (Observing::Reach { probe }, _) => code.number(*probe)?.hook_without_site("reached", "I", "V")?,
            (Observing::Capture { from, .. }, _) => code.trail(from)?.hook("captured", "O", "V")?,
            (Observing::Step { from, into, .. }, _) => code.trail(from)?.hook("step", "O", "O")?.store(*into),
            (Observing::Copy { from: Some(from), into }, _) => code.trail(from)?.store(Some(*into)),
            (Observing::Copy { from: None, into }, _) => code.bytes(&[ACONST_NULL]).store(Some(*into)),
            // The check that follows makes the wrapper, and asks for this site.
            (Observing::Reference { .. }, Point::After(_)) => return Ok(()),
            (Observing::Watch, Point::Entry) => return self.insert_watch(emitter, editor, method.code),
            (
                Observing::CallStart { keeps },
                Point::Before(call @ Instruction { opcode: INVOKEVIRTUAL..=INVOKEDYNAMIC, .. }),
            ) => self
                .call
                .insert(OpenCall { offset: call.offset, since: self.since, keeps })
                .start(&mut code, editor, call)?,
            (_, Point::Before(at_call) | Point::After(at_call)) => {
                let call =
                    self.call.filter(|call| call.offset == at_call.offset).ok_or_else(|| misplaced(does, *at))?;
                call.observe(&mut code, does, *at)?
            }
            _ => return Err(misplaced(does, *at)),
        }
        .insert(editor, point)
    }

    /// The site of a [`Observing::Reference`] that stands right ahead of the action with this `index`.
    pub(crate) fn reference_ahead_of(&self, index: usize) -> Option<SiteNumber> {
        let ahead = index.checked_sub(1)?;
        matches!(observation(&self.plan.actions[ahead])?.does, Observing::Reference { .. })
            .then(|| self.numbers[ahead][1])
    }

    fn insert_watch<'c>(&self, emitter: &mut Emitter, editor: &mut CodeEditor<'c>, code: &Code<'c>) -> Result<()> {
        let MethodPlan { name, descriptor, .. } = self.plan;
        let method = emitter.pool.string(format!("{}.{name}{descriptor}", emitter.own_name).into())?;
        let returns = editor.returns(code)?.into_iter().map(|it| (Point::Before(it), "left"));
        for (point, hook) in [(Point::Entry, "entered")].into_iter().chain(returns) {
            editor.insert(point, |code| {
                code.put_ldc(method);
                emitter.put_hook_call(hook, "S", "V", code).map(|()| 1)
            })?;
        }
        Ok(())
    }
}

fn observation(action: &InstrumentationAction) -> Option<&Observation> {
    if let InstrumentationAction::Observe(observation) = action { Some(observation) } else { None }
}

fn point<'c>(editor: &mut CodeEditor<'c>, code: &Code<'c>, at: InjectionPoint) -> Result<Point<'c>> {
    match at {
        InjectionPoint::Entry => Ok(Point::Entry),
        InjectionPoint::Before(offset) => editor.instruction(code, offset).map(Point::Before),
        InjectionPoint::After(offset) => editor.instruction(code, offset).map(Point::After),
        InjectionPoint::Exit => Err(misfit!("only a bridge has an Exit")),
    }
}

fn misplaced(does: &Observing, at: InjectionPoint) -> Fault {
    misfit!("an observation that {does} cannot stand {at}")
}
