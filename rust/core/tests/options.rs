//! A made-up game gains options after its release, and what was stored before does not change.

use zipai_core::{OptionSpec, OptionValue, Options, Record, Result, Rules, WrittenRecord};

fn declare(given: &[(String, OptionValue)]) -> Result<Vec<OptionSpec>> {
    let mut options = Options::new(given);
    let presets = [("short".into(), (1, 2)), ("long".into(), (8, 5))];
    let (deals, bonus) = options.later("preset", "").choice("short", &presets)?;
    options.original("target", "").number(18, 1..=99)?;
    let ways = [(false.into(), ()), (true.into(), ()), ("forced".into(), ())];
    options.original("wins", "").choice(false, &ways)?;
    options.later("deals", "").follows("preset").number(deals, 1..=99)?;
    let parse = |text: &str| text.trim().parse::<u8>().map_err(|_| "write a number".to_owned());
    options.later("bonus", "").follows("preset").text(&bonus, parse)?;
    options.finish("example")
}

fn rules(given: &[(&str, OptionValue)]) -> Rules {
    given.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
}

/// Returns the `rules` of a record's JSON, and checks that they load as the same options.
fn stored(given: &[(&str, OptionValue)]) -> String {
    let specs = declare(&rules(given)).unwrap();
    let rules = specs.iter().filter(|spec| spec.is_stored()).map(OptionSpec::rule).collect();
    let (decks, actions) = (Vec::new(), Vec::new());
    let json =
        Record { game: "example".into(), rules, seed: 0, decks, position: None, actions }.to_json();
    assert_eq!(declare(&WrittenRecord::read(&json).unwrap().rules).unwrap(), specs);
    json.split(['{', '}']).nth(2).unwrap().into()
}

#[test]
fn a_later_option_is_left_out_while_it_has_its_default() {
    let released = r#""target": 18, "wins": false"#;
    assert_eq!(stored(&[]), released);
    assert_eq!(stored(&[("deals", 1.into()), ("bonus", " 02".into())]), released);
    assert_eq!(stored(&[("deals", 8.into())]), format!(r#"{released}, "deals": 8"#));
}

#[test]
fn a_preset_changes_what_counts_as_the_default() {
    let long = r#""preset": "long", "target": 18, "wins": false"#;
    assert_eq!(stored(&[("preset", "Long".into()), ("deals", 8.into())]), long);
    assert_eq!(
        stored(&[("preset", "long".into()), ("bonus", "2".into())]),
        format!(r#"{long}, "bonus": "2""#)
    );
}

#[test]
fn a_choice_may_mix_flags_and_words() {
    assert_eq!(stored(&[("wins", true.into())]), r#""target": 18, "wins": true"#);
    assert_eq!(stored(&[("wins", "forced".into())]), r#""target": 18, "wins": "forced""#);
}

#[test]
fn a_bad_value_is_refused_with_what_is_allowed() {
    for (option, message) in [
        (("wins", 1.into()), "wins must be false or true or 'forced', not 1"),
        (("bonus", true.into()), "bonus must be text, not true"),
        (("bonus", "many".into()), "bonus: write a number"),
    ] {
        assert_eq!(declare(&rules(&[option])).unwrap_err().to_string(), message);
    }
}
