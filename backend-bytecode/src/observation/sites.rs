//! Numbers the sites of a method, and puts them into tables that the run-time library reads at their first null.

use nullrtc_ir::{Carrier, MethodPlan, encode_site_text};

use super::observation;
use crate::emitter::Emitter;
use crate::error::Result;

/// So that `bipush` can load each index.
const MOST_SITES: u8 = 128;
/// Half of what a constant holds, since the class file's encoding can double a text.
const LONGEST_TABLE: usize = 32_000;

/// The constant of a table, and a place in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct SiteNumber {
    pub(super) table: u16,
    pub(super) index: u8,
}

/// For each action, the number of its literal and that of its own site.
///
/// A table starts with the method's class, name, descriptor and source file. U+0002 stands ahead of each site.
pub(super) fn number_sites(emitter: &mut Emitter, plan: &MethodPlan) -> Result<Vec<[SiteNumber; 2]>> {
    let mut numbers = vec![[SiteNumber::default(); 2]; plan.actions.len()];
    if !plan.actions.iter().any(|it| observation(it).is_some()) {
        return Ok(numbers);
    }
    let file = emitter.class.source_file()?.unwrap_or_default();
    let header = [emitter.own_name, &plan.name, &plan.descriptor, file].map(encode_site_text).join("\u{1}");
    let mut tables: Vec<(String, Vec<(usize, usize)>)> = Vec::new();
    for (action, does) in plan.actions.iter().enumerate().filter_map(|(at, it)| Some((at, &observation(it)?.does))) {
        let literal = if let Some(Carrier::Literal(site)) = does.carrier() { Some(site) } else { None };
        for (part, site) in [literal, does.site()].into_iter().enumerate() {
            let Some(text) = site.map(|site| format!("\u{2}{}", site.encode())) else { continue };
            match tables.last_mut() {
                Some((table, users))
                    if users.len() < MOST_SITES.into() && table.len() + text.len() <= LONGEST_TABLE =>
                {
                    table.push_str(&text);
                    users.push((action, part));
                }
                _ => tables.push((header.clone() + &text, vec![(action, part)])),
            }
        }
    }
    for (text, users) in tables {
        let table = emitter.pool.string(text.into())?;
        for ((action, part), index) in users.into_iter().zip(0..MOST_SITES) {
            numbers[action][part] = SiteNumber { table, index };
        }
    }
    Ok(numbers)
}
