//! The plan for people: what is checked, where, and who is blamed.

use std::fmt::{Display, Formatter, Result};

use nullrtc_ir::{
    ClassPlan, FlowKind, InstrumentationAction, LifecycleHook, MethodPlan, Plan, ProvedCheck, Recipe, StaticMethod,
    Test, ValueCheck, dotted, readable_method,
};

use crate::wording::{class_name, counted, line, method_title, source_line};

pub(crate) struct PlanText<'a>(pub &'a Plan);

impl Display for PlanText<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Plan { recipes, classes, .. } = self.0;
        let checks = counted(classes.values().map(ClassPlan::check_count).sum(), "check");
        let changed = classes.values().filter(|class| !class.changes_nothing()).count();
        writeln!(f, "{checks} in {changed} of {}", counted(classes.len(), "class"))?;
        for (name, recipe) in recipes {
            line(f, 0, format_args!("{name}: {}", describe_recipe(recipe)))?;
        }
        classes.iter().try_for_each(|(key, class)| write_class(f, key, class))
    }
}

fn describe_recipe(recipe: &Recipe) -> String {
    let method = |method: &StaticMethod| format!("{}.{}", dotted(&method.class), method.name);
    let (test, exception, report_to) = match recipe {
        Recipe::Call(callee) => return format!("calls {}", method(callee)),
        Recipe::Helper { test, exception, report_to } | Recipe::Assertion { test, exception, report_to } => {
            (test, dotted(exception), report_to)
        }
    };
    let holds = match test {
        Test::Present => "there is an object".to_owned(),
        Test::AtLeast(bound) => format!("the value is at least {bound}"),
        Test::AllPresent(contents) => format!("all its {} are objects", format!("{contents:?}").to_lowercase()),
        Test::Constructed => "the object is constructed".to_owned(),
    };
    let when = if matches!(recipe, Recipe::Assertion { .. }) { "with -ea, " } else { "" };
    match report_to {
        Some(callee) => format!("{when}reports {exception} to {} unless {holds}", method(callee)),
        None => format!("{when}throws {exception} unless {holds}"),
    }
}

fn write_class(f: &mut Formatter, key: &str, class: &ClassPlan) -> Result {
    writeln!(f)?;
    if class.methods.is_empty() && class.bridges.is_empty() {
        return line(f, 0, format_args!("{}: no checks", class_name(key)));
    }
    line(f, 0, format_args!("{}", class_name(key)))?;
    if let Some(construction) = class.construction.as_ref().filter(|construction| !construction.fields.is_empty()) {
        let fields: Vec<_> = construction.fields.iter().map(|field| field.name.as_str()).collect();
        line(f, 1, format_args!("required fields: {}", fields.join(", ")))?;
    }
    class.methods.iter().try_for_each(|method| write_method(f, method))?;
    for bridge in &class.bridges {
        line(f, 1, format_args!("{}, an added bridge", readable_method(&bridge.name, &bridge.descriptor)))?;
        bridge.actions.iter().try_for_each(|action| write_action(f, action))?;
    }
    Ok(())
}

fn write_method(f: &mut Formatter, method: &MethodPlan) -> Result {
    let title = method_title(&method.name, &method.descriptor, method.lambda_in.as_deref());
    line(f, 1, format_args!("{title}"))?;
    method.actions.iter().try_for_each(|action| write_action(f, action))?;
    for ProvedCheck { kind, target, require, line: number, proof, .. } in &method.proved {
        line(f, 2, format_args!("{kind}: {target} is {require}{}; proved by {proof}", source_line(*number)))?;
    }
    Ok(())
}

fn write_action(f: &mut Formatter, action: &InstrumentationAction) -> Result {
    match *action {
        InstrumentationAction::Check(ValueCheck { kind, ref target, ref require, at, line: number, blame, .. }) => {
            let number = source_line(number);
            line(f, 2, format_args!("{kind}: {target} must be {require}, {at}{number}; blames {blame}"))
        }
        InstrumentationAction::Observe(ref it) => {
            let number = source_line(it.does.site().and_then(|site| site.line));
            line(f, 2, format_args!("{}, {}{number}", it.does, it.at))
        }
        InstrumentationAction::Hook(LifecycleHook::Enter { exempt, .. }) => {
            let exempt = if exempt { "; exempt as the outermost constructor" } else { "" };
            line(f, 2, format_args!("{}: construction starts, at entry{exempt}", FlowKind::ConstructorEnter))
        }
        InstrumentationAction::Hook(LifecycleHook::Commit { offset, verify, .. }) => {
            let kind = FlowKind::ConstructorCommit;
            if verify {
                let blame = kind.blame();
                line(f, 2, format_args!("{kind}: the required fields must be set, before {offset}; blames {blame}"))
            } else {
                line(f, 2, format_args!("{kind}: construction ends, before {offset}"))
            }
        }
    }
}
