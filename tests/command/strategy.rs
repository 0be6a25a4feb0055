//! `strategy`: every defence is played against its JSON, with the rules and no database.

use std::collections::{HashMap, HashSet};

use teeko::game::{Cell, Colour};
use teeko::notation::Reader;
use teeko::{Move, Position, Rules};

use crate::{LOST_IN_TWO, Sandbox, assert_has};

/// A cell's image under a symmetry: a reflection for 4 to 7, then `symmetry % 4` quarter turns.
fn image(cell: Cell, symmetry: u8, size: u8) -> Cell {
    let start = if symmetry < 4 { (cell.file(), cell.rank()) } else { (cell.rank(), cell.file()) };
    let (file, rank) = (0..symmetry % 4).fold(start, |(file, rank), _| (rank, size - 1 - file));
    Cell::new(file, rank).unwrap()
}

struct Book {
    winner: Colour,
    /// Every symmetric image of every entry, with the move, the plies and the entry's number.
    moves: HashMap<Position, (Move, u64, usize)>,
    /// The plies to the win from each position that has been played out.
    played: HashMap<Position, u64>,
    used: HashSet<usize>,
}

impl Book {
    fn add(&mut self, number: usize, position: Position, choice: Move, plies: u64) {
        let size = position.rules().board();
        let cells = (0..size * size).map(|cell| Cell::new(cell / size, cell % size).unwrap());
        for symmetry in 0..8 {
            let turn = |cell| image(cell, symmetry, size);
            let stones = cells.clone().filter_map(|cell| Some((turn(cell), position.stone(cell)?)));
            let turned = Position::new(position.rules(), stones, Some(position.to_move())).unwrap();
            let entry = (Move::new(choice.from().map(turn), turn(choice.to())), plies, number);
            assert_eq!(
                self.moves.entry(turned).or_insert(entry).2,
                number,
                "{position} is there twice"
            );
        }
    }

    /// The plies to the win against the best defence.
    fn play(&mut self, position: Position, allowed: u64) -> u64 {
        if let Some(result) = position.result() {
            assert_eq!(result.winner(position.to_move()), Some(self.winner), "{position}");
            return 0;
        }
        assert!(allowed > 0, "the game goes on at {position}");
        if let Some(&plies) = self.played.get(&position) {
            return plies;
        }
        let plies = if position.chooser() == self.winner {
            let (choice, stated, number) = self.moves[&position];
            self.used.insert(number);
            assert_eq!(
                1 + self.play(position.play(choice).unwrap(), allowed - 1),
                stated,
                "{position}"
            );
            stated
        } else {
            let defences = position.moves().map(|next| position.play(next).unwrap());
            1 + defences.map(|next| self.play(next, allowed - 1)).max().unwrap()
        };
        self.played.insert(position, plies);
        plies
    }
}

/// Checks the strategy that `args` select against every defence, and gives its number of entries.
fn play_every_defence(sandbox: &Sandbox, args: &[&str]) -> usize {
    let strategy = sandbox.run(&[&["strategy", "--json"], args].concat()).json();
    let truth = sandbox.run(&[&["query", "--json"], args].concat()).json();
    assert_eq!((&strategy["winner"], &strategy["plies"]), (&truth["winner"], &truth["plies"]));
    let text = |field: &serde_json::Value| field.as_str().unwrap().to_owned();
    let rules: Rules = text(&truth["rules"]).parse().unwrap();
    let winner = if truth["winner"] == "black" { Colour::Black } else { Colour::Red };
    let mut book =
        Book { winner, moves: HashMap::new(), played: HashMap::new(), used: HashSet::new() };
    let entries = strategy["entries"].as_array().unwrap();
    for (number, entry) in entries.iter().enumerate() {
        let position = Position::parse(&rules, &text(&entry["position"])).unwrap();
        let choice = Reader::default().one_move(&rules, &text(&entry["move"])).unwrap();
        book.add(number, position, choice, entry["plies"].as_u64().unwrap());
    }
    let (start, plies) = (
        Position::parse(&rules, &text(&truth["position"])).unwrap(),
        truth["plies"].as_u64().unwrap(),
    );
    assert!(start.chooser() != winner || entries[0]["position"] == truth["position"]);
    assert_eq!((book.play(start, plies), book.used.len()), (plies, entries.len()), "{args:?}");
    entries.len()
}

#[test]
fn advanced_teeko_is_won_against_every_defence_in_at_most_3000_entries() {
    let sandbox = Sandbox::new();
    let entries = play_every_defence(&sandbox, &["--goals", "advanced"]);
    let stated = format!("has {},{:03} positions", entries / 1000, entries % 1000);
    assert!(entries <= 3000 && include_str!("../../docs/check-the-result.md").contains(&stated));
    let book = sandbox.run(&["strategy", "--goals", "advanced"]).ok();
    assert_has(
        &book.replace('\n', " "),
        &["Black wins in 13", "13 plies from the end", "[B]", "and win in three"],
    );
    assert!(book.lines().count() < 160 && !book.contains("\n3 plies from"), "{book}");
}

#[test]
fn strategies_win_under_other_rules_and_for_the_side_that_is_not_to_move() {
    let sandbox = Sandbox::new();
    assert!(play_every_defence(&sandbox, &[LOST_IN_TWO]) > 1);
    assert_eq!(play_every_defence(&sandbox, &["--moves", "a1 a5 b1 b5 c1 c5 d1"]), 0);
    for (flags, outcome, plies) in [
        ("--game dao", "win", "7"),
        ("--board 4 --goals advanced --drops two-move-standard --phase drop", "win", "5-9"),
        ("--board 4 --goals advanced --drops alternate --phase drop", "loss", "4-8"),
        ("--board 4 --goals oxo/xxx --movement knight", "win", "4"),
    ] {
        let flags: Vec<_> = flags.split(' ').collect();
        let filter =
            ["sample", "--json", "-n1", "--seed=1", "--outcome", outcome, "--plies", plies];
        let sample = sandbox.run(&[&filter[..], &flags].concat()).json();
        let rule_flags = flags.split(|&flag| flag == "--phase").next().unwrap();
        assert!(
            play_every_defence(
                &sandbox,
                &[rule_flags, &[sample["position"].as_str().unwrap()]].concat()
            ) > 0
        );
    }
}

#[test]
fn under_scoring_the_book_still_opens_with_the_start() {
    let sandbox = Sandbox::new();
    let strategy = sandbox.run(&["strategy", "--scoring", "tournament", "--json"]).json();
    assert_eq!(strategy["entries"][0]["position"], strategy["position"]);
    let book = sandbox.run(&["strategy", "--scoring", "tournament"]).ok().replace('\n', " ");
    assert_has(&book, &["can last longer.  13 plies from the end"]);
}

#[test]
fn a_draw_and_a_strategy_past_the_limit_are_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.run(&["strategy", "--game", "dao"]).fails(2, &["is a draw"]);
    let long_win = ["strategy", "--goals", "advanced", "--drops", "one-move-standard"];
    sandbox.run(&long_win).fails(2, &["25 plies", "more than 100000 entries"]);
}
