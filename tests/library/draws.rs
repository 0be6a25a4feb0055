//! The ranking of drawing moves, the books that hold a draw, and the puzzle.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use teeko::analysis::{BookEntry, Filter, Level, Player};
use teeko::database::Encoding;
use teeko::game::{Colour, Outcome};
use teeko::notation::Reader;
use teeko::{Database, Position, Value};

use crate::{rules, solved, solver};

/// The children of a position that are drawn, and how many children it has, by plain look-ups.
fn drawn_children(database: &Database, position: &Position) -> (Vec<Position>, usize) {
    let children = position.moves().map(|next| position.play(next).unwrap());
    let drawn = children.filter(|child| database.value(child).unwrap() == Value::DRAW);
    (drawn.collect(), position.moves().count())
}

#[test]
fn drawing_moves_come_in_the_order_of_their_losing_replies() {
    for flags in ["", "--drops alternate", "--drops one-move-standard", "--game dao"] {
        let dense = solved(flags);
        let compact = solver().encoding(Encoding::Compact).solve(&rules(flags)).unwrap();
        for stones in 0..=8 {
            let filter = Filter::default().stones(stones..=stones);
            for position in dense.sample(&filter, 1).unwrap().take(20).map(Result::unwrap) {
                let moves = dense.moves(&position).unwrap();
                assert_eq!(compact.moves(&position).unwrap(), moves);
                let mut order = Vec::new();
                for rated in &moves {
                    let (drawn, all) = drawn_children(&dense, &rated.position);
                    let is_counted = rated.value == Value::DRAW
                        && rated.position.chooser() != position.chooser();
                    let counts =
                        rated.replies.map(|replies| (replies.losing.into(), replies.all.into()));
                    assert_eq!(counts, is_counted.then_some((all - drawn.len(), all)));
                    order.extend((rated.value == Value::DRAW).then_some((
                        Reverse(counts.map(|(losing, _)| losing)),
                        rated.choice.to_string(),
                    )));
                }
                assert!(order.is_sorted(), "{position:?}");
                let perfect =
                    Player::new(Level::Perfect, 1).choose(&dense, &position).unwrap().unwrap();
                assert_eq!(perfect.replies.map(|r| r.losing), moves[0].replies.map(|r| r.losing));
            }
        }
    }
}

#[test]
fn a_review_names_the_most_testing_draw() {
    let database = solved("");
    let game = Reader::default().game(database.rules(), None, None, "c3 a1").unwrap();
    let blunder = database.review(&game).unwrap().plies[1];
    assert_eq!(blunder.best, database.moves(&blunder.position).unwrap()[0]);
    let opening = database.best_move(&game.start()).unwrap().unwrap();
    assert_eq!(teeko::wording::rated_move(&opening), "draw; 20 of 24 replies lose");
}

/// Plays every line of a book, and returns the number of its entries.
fn walk(flags: &str, side: Colour) -> usize {
    let database = solved(flags);
    let start = Position::start(database.rules());
    let entries = database.book(&start, side).unwrap().entries;
    let book: HashMap<_, _> =
        entries.iter().map(|entry| (entry.position.symmetry_id(), entry)).collect();
    let (mut unexplored, mut used) = (vec![start], HashSet::new());
    while let Some(position) = unexplored.pop() {
        assert_eq!(database.value(&position).unwrap(), Value::DRAW, "{position:?}");
        let (drawn, _) = drawn_children(&database, &position);
        if position.is_drop_phase() && position.chooser() != side {
            unexplored.extend(drawn);
        } else if position.is_drop_phase() && used.insert(position.symmetry_id()) {
            let &BookEntry { position, choice, is_only_move, .. } = book[&position.symmetry_id()];
            assert_eq!(is_only_move, drawn.len() == 1);
            unexplored.push(position.play(choice).unwrap());
        }
    }
    assert_eq!((used.len(), book.len()), (entries.len(), entries.len()));
    entries.len()
}

#[test]
fn every_line_of_each_book_holds_the_draw() {
    let sizes = [Colour::Black, Colour::Red].map(|side| walk("", side));
    assert!(sizes[0] <= 17 && sizes[1] <= 470, "{sizes:?}");
    for flags in ["--drops alternate", "--drops one-move-standard", "--no-centre", "--board 4"] {
        walk(flags, Colour::Black);
        walk(flags, Colour::Red);
    }
}

#[test]
fn a_book_needs_a_draw_and_drops() {
    for (flags, cause) in [("--goals advanced", "no draw to hold"), ("--game dao", "none left")] {
        let database = solved(flags);
        let error = database.book(&Position::start(database.rules()), Colour::Red).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn exactly_one_move_holds_a_drawn_puzzle() {
    for flags in ["", "--drops alternate", "--board 4", "--game dao", "--game neutreeko"] {
        let database = solved(flags);
        for seed in 0..3 {
            let puzzle = database.draw_puzzle(seed).unwrap().unwrap();
            let (drawn, all) = drawn_children(&database, &puzzle);
            assert_eq!(database.value(&puzzle).unwrap().outcome(), Outcome::Draw);
            assert!(drawn.len() == 1 && all > 1 && puzzle.chooser() == puzzle.to_move());
        }
    }
}
