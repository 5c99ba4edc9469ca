//! Splits `String first, middle, last`, so that an annotation reaches only the field that it is for.

use std::collections::BTreeMap;

use crate::edit::Edit;
use crate::file::SourceFile;
use crate::locate::MemberId;

/// All the edits of the members of `file`. Neighbours that get the same annotations stay together.
pub(crate) fn combined(file: &SourceFile, wanted: BTreeMap<MemberId, Vec<Edit>>) -> Vec<Edit> {
    let (mut all, mut in_heads) = (Vec::new(), BTreeMap::<_, BTreeMap<usize, Vec<Edit>>>::new());
    for (id, mut edits) in wanted {
        edits.sort();
        edits.dedup();
        if let Some(shared) = &file.outline().classes[id.class].members[id.member].shared {
            let in_head = edits.extract_if(.., |edit| edit.start < shared.head.end).collect();
            in_heads.entry((id.class, shared.fields.start, shared.fields.end)).or_default().insert(id.member, in_head);
        }
        all.extend(edits);
    }
    for ((class, first, end), in_head) in in_heads {
        let edits_of = |field: usize| in_head.get(&field).map_or(&[][..], Vec::as_slice);
        all.extend_from_slice(edits_of(first));
        for index in (first + 1..end).filter(|&index| edits_of(index) != edits_of(index - 1)) {
            let field = &file.outline().classes[class].members[index];
            let Some((head, comma)) = field.shared.as_ref().and_then(|it| Some((&it.head, it.comma?))) else {
                continue;
            };
            let gap = match (file.indent_before(field.name_offset), file.indent_before(head.start)) {
                (Some(own), of_head) => of_head.unwrap_or(own).into(),
                (None, Some(of_head)) => format!("{}{of_head}", file.line_end),
                (None, None) => " ".into(),
            };
            let head = Vec::from_iter(file.edited_text(head.clone(), edits_of(index)).lines()).join(file.line_end);
            let start = file.text[..field.name_offset].trim_end_matches([' ', '\t']).len();
            all.push(Edit { start: comma, end: comma + 1, text: ";".into() });
            all.push(Edit { start, end: field.name_offset, text: format!("{gap}{head} ") });
        }
    }
    all
}
