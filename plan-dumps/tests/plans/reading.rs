//! Each stored form reads back whole, or says where it does not.

use nullrtc_ir::PlanPlace;
use nullrtc_plan_dumps::{Format, looks_like_plan, read_plan, write_plan};

use crate::{FULL, parse};

fn stored_forms() -> [Vec<u8>; 3] {
    [Format::Ron, Format::Json, Format::Binary].map(|format| write_plan(&parse(FULL), format))
}

#[test]
fn each_form_reads_back_equal() {
    assert_eq!(String::from_utf8_lossy(&stored_forms()[0]), FULL.replace("\r\n", "\n"));
    for bytes in stored_forms() {
        assert!(looks_like_plan(&bytes[..64]));
        assert_eq!(read_plan("plan", bytes).unwrap().plan, parse(FULL));
    }
}

#[test]
fn text_is_read_as_windows_saves_it() {
    for bytes in &stored_forms()[..2] {
        let text = format!("\u{feff}\r\n{}", String::from_utf8_lossy(bytes).replace('\n', " \r\n"));
        let [little, big] =
            [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect());
        for saved in [little, big, text.into_bytes()] {
            assert!(looks_like_plan(&saved[..64]));
            assert_eq!(read_plan("plan", saved).unwrap().plan, parse(FULL));
        }
    }
}

#[test]
fn another_encoding_is_pointed_at() {
    let latin = FULL.chars().map(|c| u8::try_from(c).unwrap()).collect();
    assert_eq!(read_plan("plan", latin).unwrap_err().to_string(), "plan:16:150: this is not UTF-8");
}

#[test]
fn a_newer_format_is_named_before_what_is_new_in_it() {
    let text = FULL.replace("format: 1,", "novelty: [(1)], format: 2,");
    let mut binary = write_plan(&parse(FULL), Format::Binary);
    binary[8] = 2;
    for bytes in [text.into(), binary] {
        assert!(read_plan("plan", bytes).unwrap_err().to_string().contains("format 2 is newer"));
    }
}

#[test]
fn every_cut_is_refused_and_no_damage_panics() {
    for bytes in stored_forms() {
        for at in 0..bytes.trim_ascii_end().len() {
            assert!(read_plan("plan", bytes[..at].into()).is_err(), "cut at {at}");
            let mut damaged = bytes.clone();
            damaged[at] = b"\"([{,\\/r#\xff"[at % 10];
            if let Ok(stored) = read_plan("plan", damaged) {
                stored.misfit("a/Full$1", &PlanPlace::Bridge { bridge: 0, action: Some(0) }, "why");
            }
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    for start in ["(format: ", "{\"format\": 1, \"classes\": "] {
        assert!(read_plan("plan", (start.to_owned() + &"[".repeat(100_000)).into()).is_err());
    }
}

#[test]
fn a_misfit_points_at_its_action_in_any_layout() {
    let json = String::from_utf8(write_plan(&parse(FULL), Format::Json)).unwrap();
    let commented =
        FULL.replace("actions: [", "actions: /* ], /* ) */ */ [ // Check(),\n").replace("\"unset\"", "r#\"\"]\"#");
    let layouts = [
        (FULL.to_owned(), "Check(kind: LocalStore"),
        (FULL.replace(['\r', '\n'], ""), "Check(kind: LocalStore"),
        (commented, "Check(kind: LocalStore"),
        (json, "{\"Check\": {\"kind\": \"LocalStore"),
    ];
    for (text, action) in layouts {
        let before = &text[..text.find(action).unwrap()];
        let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let place = PlanPlace::Method { method: 1, action: Some(1) };
        assert_eq!(
            read_plan("plan", text.into()).unwrap().misfit("a/Full$1", &place, "why").to_string(),
            format!("plan:{line}:{column}: cannot apply the plan to a.Full$1, method lambda$run$0(Id), action 2: why")
        );
    }
}
