use std::collections::HashSet;

use zipai_arena::Schedule;

fn line_up(schedule: &Schedule, board: u64, players: usize) -> Vec<usize> {
    let first = schedule.seatings(board).next().unwrap();
    first.0[..players].iter().map(|&bot| bot.into()).collect()
}

#[test]
fn a_board_has_every_seating_in_which_each_bot_sits() {
    let cases = [(1, 4, 1), (2, 2, 2), (2, 3, 6), (2, 4, 14), (3, 4, 36), (4, 4, 24), (9, 3, 6)];
    for (bots, players, games) in cases {
        let schedule = Schedule::new(bots, players);
        let seatings: HashSet<_> = schedule.seatings(7).map(|s| s.0[..players].to_vec()).collect();
        assert_eq!((schedule.games_per_board(), seatings.len()), (games, games));
        for seating in &seatings {
            assert_eq!(seating.iter().collect::<HashSet<_>>().len(), bots.min(players));
        }
        let bot = line_up(&schedule, 7, players)[0] as u8;
        let seats = seatings.iter().flatten().filter(|&&seated| seated == bot).count();
        assert_eq!(schedule.seats_per_board(), seats);
    }
}

#[test]
fn many_bots_play_and_meet_about_equally_often() {
    for players in 2..=4 {
        for bots in (players + 1..=13).chain([16, 30, 63, 64]) {
            let schedule = Schedule::new(bots, players);
            let mut played = vec![0; bots];
            let mut met = vec![vec![0u32; bots]; bots];
            for board in 0..20_000 {
                let line_up = line_up(&schedule, board, players);
                for &bot in &line_up {
                    played[bot] += 1;
                    line_up.iter().for_each(|&other| met[bot][other] += 1);
                }
                let lead = played.iter().max().unwrap() - played.iter().min().unwrap();
                assert!(lead <= 1, "{bots} bots, {players} seats, board {board}");
                if [200, 2000, 19_999].contains(&board) {
                    let pairs = || (0..bots).flat_map(|bot| &met[bot][..bot]);
                    let (fewest, most) = (pairs().min().unwrap(), pairs().max().unwrap());
                    assert!(
                        most - fewest <= 4 + most / 10,
                        "{bots} bots, {players} seats, board {board}: {fewest} to {most} meetings"
                    );
                }
            }
        }
    }
}
