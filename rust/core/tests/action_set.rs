//! Compares `ActionSet` with a sorted list of ids.

use zipai_core::cpu::{Cpu, Portable, Task, run_fastest};
use zipai_core::{Action, ActionSet, Moves, Rng};

const FIRST: u16 = 70;

struct EachByIndex(ActionSet<5>);

impl Task for EachByIndex {
    type Output = Vec<Action>;

    fn run(self, cpu: impl Cpu) -> Vec<Action> {
        (0..self.0.count()).map(|index| self.0.nth(index, cpu)).collect()
    }
}

#[test]
fn a_set_agrees_with_a_list() {
    let mut rng = Rng::from_seed(1);
    // From every id, down to so few that most words and some sets are empty.
    for one_in in 1..500 {
        let ids = (FIRST..FIRST + 5 * 64).filter(|_| rng.below(one_in) == 0);
        let list: Vec<_> = ids.map(Action).collect();
        let mut set = ActionSet::<5>::new(FIRST, 0);
        list.iter().for_each(|&action| set.insert(action));

        assert_eq!(set.is_empty(), list.is_empty());
        assert_eq!(set.iter().collect::<Vec<_>>(), list);
        assert_eq!(EachByIndex(set).run(Portable), list);
        assert_eq!(run_fastest(EachByIndex(set)), list);
        let asked = (0..500).chain([u16::MAX]).map(Action);
        assert_eq!(asked.filter(|&action| set.contains(action)).collect::<Vec<_>>(), list);
    }
}

#[test]
fn masks_count_from_the_first_id() {
    let set = ActionSet::<3>::new(FIRST, 1 << 127 | 1 << 64);
    let set = set.with_if(true, 0b10).with_if(false, 0b100);
    assert_eq!(set.iter().map(|Action(id)| id - FIRST).collect::<Vec<_>>(), [1, 64, 127]);
}
