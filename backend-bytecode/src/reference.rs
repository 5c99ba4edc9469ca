//! Checks the result of a method reference, which has no body to hold a check.
//!
//! The reference is made as before, and then wrapped in the lambda `(a, b) -> check(reference.apply(a, b))`. So the
//! JVM still does all that a reference implies: access, boxing, and the casts.

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{Instruction, MethodDescriptor, PoolIndex, slot_count, standard};
use nullrtc_ir::{Holder, ValueCheck};

use crate::assembler::{Body, Put};
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::observation::SiteNumber;
use crate::pool::MemberKind;

impl<'a> Emitter<'a> {
    /// Appends the code that wraps what `site` has just made. `expected` names the method of the interface.
    pub(crate) fn put_wrapping(
        &mut self,
        holder: Holder,
        check: &'a ValueCheck,
        site: Instruction,
        expected: &str,
        followed_at: Option<SiteNumber>,
        code: &mut Vec<u8>,
    ) -> Result<()> {
        let class = self.class;
        let (bootstrap, (name, site_type)) = class.call_site(site.constant())?;
        let interface = MethodDescriptor::parse(site_type)?.result;
        let interface_name = interface.strip_prefix('L').and_then(|it| it.strip_suffix(';')).unwrap_or_default();
        let table = class.attributes().read::<standard::BootstrapMethods>()?.map(|table| table.methods());
        let original = table.as_ref().and_then(|all| all.iter().flatten().nth(bootstrap.into()));
        let is_plain = |it: &standard::BootstrapMethod| {
            class.handled_member(it.method_ref()).is_ok_and(|it| it.name == "metafactory")
        };
        let original =
            original.filter(is_plain).and_then(|it| Some((it.method_ref(), it.arguments().iter().next()?.ok()?)));
        let Some((factory, erased_type)) = original.filter(|_| expected == format!("{interface_name}.{name}")) else {
            return Err(misfit!("the instruction at {} makes no plain function for {expected}", site.offset));
        };

        let erased = class.method_type(erased_type)?;
        let method = MethodDescriptor::parse(erased)?;
        let slots = 1 + method.parameters.iter().map(|ty| slot_count(ty)).sum::<u16>();
        let mut body = Body { line: check.line, ..Body::new(slots, slots) };
        if followed_at.is_some() {
            self.put_hook_call("now", "", "I", &mut body.code)?;
        }
        let mut slot = 0;
        for parameter in [interface].iter().chain(&method.parameters) {
            body.code.put_variable(ILOAD, parameter, slot);
            slot += slot_count(parameter);
        }
        let owner = self.pool.class(interface_name)?;
        body.code.put_instruction(INVOKEINTERFACE, self.pool.member(MemberKind::InterfaceMethod, owner, name, erased)?);
        body.code.extend([slots as u8, 0]);
        if let Some(site) = followed_at {
            body.code.push(DUP_X1);
            self.put_site_hook(site, "reference", "IO", "V", &mut body.code)?;
        }
        let for_check = self.put_check(holder, check, self.stack_operand(method.result)?, &mut body.code)?;
        body.max_stack = slots.max(1 + for_check) + if followed_at.is_some() { 3 } else { 0 };
        body.code.push(ARETURN);

        // Named like a lambda, since a stack trace shows it as the place of the check.
        let host = match holder.member {
            "<init>" => "new",
            "<clinit>" => "static",
            other => other,
        };
        let wrapper = format!("lambda${host}$reference${}", self.added.methods.count);
        let wrapper = self.add_private_method(&wrapper, &format!("({interface}{}", &erased[1..]), &body)?;
        let entry =
            [factory.number(), 3, erased_type.number(), self.pool.static_method_handle(wrapper)?, erased_type.number()];
        let index = table.map_or(0, |all| all.iter().count()) + self.added.bootstraps.count;
        self.added.bootstraps.push(&entry.map(u16::to_be_bytes).concat());
        let index = u16::try_from(index).map_err(|_| misfit!("the class would have too many bootstrap methods"))?;
        code.put_instruction(INVOKEDYNAMIC, self.pool.call_site(index, name, &format!("({interface}){interface}"))?);
        code.extend([0, 0]);
        Ok(())
    }
}
