//! Parses groups as people write them, and finds the best hand from groups and free cards.

use zipai_core::words::{number, suggest};
use zipai_core::{Card, Result, Split, WrittenMeld, check_cards, impossible};

use super::{Chi, GROUPS, Holding, Made, best_split};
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
            return impossible(format!(
                "there is no group {}; {advice}",
                zipai_core::words::quote(kind)
            ));
        }
    };
    if cards.len() > 1 && made.cards() != hand {
        let size = number(made.size() as usize);
        return impossible(format!("a {kind} is {size} cards alike, not {group}"));
    }
    Ok(made)
}

pub(super) fn best_hand(free: &[Card], groups: &[String]) -> Result<Option<Split>> {
    let read = |text: &String| read_group(&WrittenMeld::from_text(text)?);
    let groups = groups.iter().map(read).collect::<Result<Vec<_>>>()?;
    let grouped = groups.iter().flat_map(|made| made.cards().iter());
    check_cards(&grouped.chain(free.iter().copied()).collect::<Vec<_>>(), zi_pai::deck(false))?;
    if groups.len() > GROUPS as usize {
        return Ok(None);
    }
    let mut holding = Holding { free: free.iter().copied().collect(), ..Holding::default() };
    groups.iter().for_each(|&made| holding.count(made));
    let rest = holding.complete().and_then(|_| best_split(&holding.free));
    Ok(rest.map(|rest| Split::of(groups.into_iter().chain(rest).map(Made::meld))))
}
