//! Parses groups as people write them, and finds the best hand from groups and free cards.

use zipai_core::words::{number, quote, suggest};
use zipai_core::{
    Card, Description, DescriptionReader, Result, Split, Worth, WrittenMeld, check_cards,
    impossible,
};

use super::{Chi, Fact, Facts, GROUPS, Holding, Made, Paohuzi};
use crate::zi_pai::{self, Hand};

/// A group of identical cards may be written as one card. If the kind is not given, three identical
/// cards are a peng and four are a pao. Face down, they are a wei and a ti.
pub(super) fn read_group(written: &WrittenMeld) -> Result<Made> {
    let Some(group) = written.group else {
        return impossible("a group that you can see is not hidden: name its cards");
    };
    let cards = group.cards();
    check_cards(&cards, zi_pai::deck(false))?;
    let (hand, card): (Hand, _) = (cards.iter().copied().collect(), cards[0]);
    let by_default = match (hand.at_least(1).count(), cards.len(), written.face_down) {
        (1, 3, false) => "peng",
        (1, 3, true) => "wei",
        (1, 4, false) => "pao",
        (1, 4, true) => "ti",
        _ => "chi",
    };
    let kind = written.kind.as_deref().unwrap_or(by_default);
    let made = match kind {
        "peng" => Made::Peng(card),
        "kan" => Made::Kan(card),
        "wei" => Made::Wei(card),
        "pao" => Made::Pao(card),
        "ti" => Made::Ti(card),
        "chi" => match Chi::all().find(|chi| *chi.cards() == hand) {
            Some(chi) => Made::Chi(chi),
            None => {
                return impossible(format!(
                    "{group} is not a group: a chi is a sequence of three or 2-7-10 in one suit, \
                     or three of one number in both, and the others are written like 'kan s4'"
                ));
            }
        },
        _ => {
            let advice = suggest(kind, &["peng", "kan", "wei", "pao", "ti", "chi"]);
            return impossible(format!("there is no group {}; {advice}", quote(kind)));
        }
    };
    if cards.len() > 1 && made.cards() != hand {
        let size = number(made.size() as usize);
        return impossible(format!("a {kind} is {size} cards alike, not {group}"));
    }
    Ok(made)
}

/// The facts that a winning hand's cards do not show, and that a user may therefore give.
const GIVEN_FACTS: [Fact; 9] = {
    use Fact::*;
    [SelfTurned, Discard, Heaven, Earth, Last, Untouched, Guest, Lone, Draws]
};

/// Reads the counts of these facts. One that is left out counts 0.
pub(super) fn read_facts(reader: &DescriptionReader, wanted: &[Fact]) -> Result<Facts> {
    let mut facts = Facts::default();
    for &fact in wanted {
        facts[fact] = match reader.get(fact.name()).and_then(|value| value.as_bool()) {
            Some(flag) => flag.into(),
            None => reader.number(fact.name(), 0..=fact.most().into())?.unwrap_or(0) as u16,
        };
    }
    Ok(facts)
}

/// The best split, and its worth if it has enough points to win.
pub(super) fn best_hand(
    game: &Paohuzi,
    free: &[Card],
    groups: &[String],
    given: &Description,
) -> Result<Option<(Split, Option<Worth>)>> {
    let names = GIVEN_FACTS.map(Fact::name);
    if let Some(unknown) = given.keys().find(|name| !names.contains(&name.as_str())) {
        let advice = suggest(unknown, &names);
        return impossible(format!("facts cannot give {}; {advice}", quote(unknown)));
    }
    let mut facts = read_facts(&DescriptionReader::new(game, given)?, &GIVEN_FACTS)?;
    let read = |text: &String| read_group(&WrittenMeld::from_text(text)?);
    let groups = groups.iter().map(read).collect::<Result<Vec<_>>>()?;
    let grouped = groups.iter().flat_map(|made| made.cards().iter());
    check_cards(&grouped.chain(free.iter().copied()).collect::<Vec<_>>(), zi_pai::deck(false))?;
    if groups.len() > GROUPS as usize {
        return Ok(None);
    }
    let holding = Holding::of_groups(free.iter().copied().collect(), &groups);
    let Some(hand) = holding.complete() else { return Ok(None) };
    facts.count_cards(&holding, hand.points);
    let winning = game.best_split_value(&holding, facts).map(|(_, facts)| facts);
    let rest = game.split_with(&holding, &winning.unwrap_or(facts));
    let split = Split::of(groups.into_iter().chain(rest).map(Made::meld));
    Ok(Some((split, winning.map(|facts| game.worth(&facts)))))
}
