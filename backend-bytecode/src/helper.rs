//! The private methods that hold a test's branch, so that the user's method gets none.

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::slot_count;
use nullrtc_ir::{PlanPlace, Recipe, StaticMethod, Test};

use crate::assembler::{Body, Put};
use crate::callee::{Callee, OBJECT, STRING, ValueType};
use crate::check::text_parameters;
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::pool::MemberKind;

/// Two longs to compare, or a message, an exception, its copy and the message again. A site key takes one more.
const MAX_STACK: u16 = 4;

impl Emitter<'_> {
    /// Adds a method of a value, a message and any site key, which fails as the recipe says unless `test` holds.
    pub(crate) fn add_test_helper(&mut self, recipe: &str, test: Test, ty: ValueType) -> Result<Callee> {
        let helper @ (Recipe::Helper { exception, report_to, .. } | Recipe::Assertion { exception, report_to, .. }) =
            self.recipe(recipe)?
        else {
            return Err(misfit!("{recipe} must be a Helper recipe, which says how to fail"));
        };
        let parameter = if test == Test::Constructed { self.own_type() } else { ty.descriptor().to_owned() };
        let message_slot = slot_count(&parameter);
        let takes_site_key = helper.takes_site_key();
        let texts = text_parameters(takes_site_key);
        let mut body = Body::new(MAX_STACK + u16::from(takes_site_key), message_slot + texts.len() as u16);
        // Asking is slower than any test but a scan.
        let (is_assertion, is_scan) = (matches!(helper, Recipe::Assertion { .. }), matches!(test, Test::AllPresent(_)));
        if is_assertion && is_scan {
            self.return_without_assertions(&mut body)?;
        }
        let failures = match test {
            Test::Present => {
                body.code.push(ALOAD_0);
                vec![body.jump(IFNULL)]
            }
            Test::AtLeast(bound) if ty == ValueType::Reference => {
                let number = self.pool.class("java/lang/Number")?;
                body.code.push(ALOAD_0);
                body.code.put_instruction(INSTANCEOF, number);
                let is_no_number = body.jump(IFEQ);
                body.code.push(ALOAD_0);
                body.code.put_instruction(CHECKCAST, number);
                self.put_virtual_call("java/lang/Number", "longValue", "()J", &mut body)?;
                body.code.put_instruction(LDC2_W, self.pool.long(bound)?);
                body.code.push(LCMP);
                let failure = body.jump(IFLT);
                body.land([is_no_number])?;
                vec![failure]
            }
            Test::AllPresent(contents) => self.put_scan(contents, &mut body)?,
            Test::AtLeast(bound) => {
                body.code.put_load(&parameter, 0);
                body.code.extend((ty == ValueType::Int).then_some(I2L));
                body.code.put_instruction(LDC2_W, self.pool.long(bound)?);
                body.code.push(LCMP);
                vec![body.jump(IFLT)]
            }
            Test::Constructed => self.put_constructed_test(&mut body)?,
        };
        body.code.push(RETURN);
        if !failures.is_empty() {
            body.land(failures)?;
            if is_assertion && !is_scan {
                self.return_without_assertions(&mut body)?;
            }
            self.put_failure(exception, report_to.as_ref(), message_slot as u8, takes_site_key, &mut body.code)
                .map_err(|fault| fault.at(PlanPlace::Recipe(recipe.into())))?;
        }
        let constant = self.add_helper("check", &format!("({parameter}{})V", texts.concat()), &body)?;
        Ok(Callee { constant, result_slots: 0, takes_site_key })
    }

    fn put_failure(
        &mut self,
        exception: &str,
        report_to: Option<&StaticMethod>,
        message_slot: u8,
        takes_site_key: bool,
        code: &mut Vec<u8>,
    ) -> Result<()> {
        if report_to.is_some() {
            code.put_load(STRING, message_slot);
        }
        if takes_site_key {
            code.put_load(STRING, message_slot + 1);
        }
        let class = self.named_class(exception)?;
        code.put_instruction(NEW, class);
        code.push(DUP);
        code.put_load(STRING, message_slot);
        // The one common `Throwable` whose constructor for a `String` is private.
        let message = if exception == "java/lang/AssertionError" { OBJECT } else { STRING };
        let constructor = self.pool.member(MemberKind::Method, class, "<init>", &format!("({message})V"))?;
        code.put_instruction(INVOKESPECIAL, constructor);
        // Without the cast, the verifier would load the exception's class to see whether it can be thrown.
        code.put_instruction(CHECKCAST, self.pool.class("java/lang/Throwable")?);
        match report_to {
            Some(method) => {
                self.static_method(method, &[], takes_site_key, &["Ljava/lang/Throwable;"])?.put_call(code);
                code.push(RETURN);
            }
            None => code.push(ATHROW),
        }
        Ok(())
    }
}
