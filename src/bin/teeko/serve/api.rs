//! The routes under `/api`. `docs/http-api.md` describes them.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use teeko::{Filter, InputError, Level, Outcome, Player, Position, Record};

use super::refusal::Refusal;
use super::request::Parameters;
use super::shelf::Shelf;
use crate::context::level_named;
use crate::json::{self, Answer, MoveObject, Text, ValueFields};
use crate::{rulebook, steele, wording};

type Shared = State<Arc<Shelf>>;
type Reply<T = Value> = Result<Json<T>, Refusal>;

const PUZZLE_PLIES: u16 = 5;

pub fn routes() -> Router<Arc<Shelf>> {
    Router::new()
        .route("/api/query", get(query))
        .route("/api/analysis", get(analysis))
        .route("/api/review", get(review))
        .route("/api/read", get(read))
        .route("/api/move", get(computer_move))
        .route("/api/puzzle", get(puzzle))
        .route("/api/rules", get(rules))
        .route("/api/stats", get(stats))
        .route("/api/results", get(results))
}

async fn query(State(shelf): Shared, mut parameters: Parameters) -> Reply<Answer> {
    let position = parameters.take_game()?.position();
    shelf.read(parameters.finish()?, |database| Answer::new(database, &position)).await.map(Json)
}

async fn analysis(State(shelf): Shared, mut parameters: Parameters) -> Reply {
    let game = parameters.take_game()?;
    let position = game.position();
    let answer = shelf.read(parameters.finish()?, |database| {
        let line = database.main_line(&position)?;
        let extras = json!({
            "verdict": wording::verdict(&position, database.value(&position)?),
            "main_line": line.iter().map(|rated| Text(rated.choice)).collect::<Vec<_>>(),
            "winning_cells": position.winning_cells().into_iter().map(Text).collect::<Vec<_>>(),
            "repetitions": game.repetitions(),
        });
        Ok(json::merged([json!(Answer::new(database, &position)?), extras]))
    });
    answer.await.map(Json)
}

async fn review(State(shelf): Shared, mut parameters: Parameters) -> Reply {
    let game = parameters.take_game()?;
    let answer = shelf.read(parameters.finish()?, |database| {
        let rules = json!({"rules": Text(database.rules())});
        Ok(json::merged([rules, json::review(&game, &database.review(&game)?)]))
    });
    answer.await.map(Json)
}

/// Reads pasted text as a position or a game, whichever it is. Needs no database.
async fn read(mut parameters: Parameters) -> Reply {
    let (text, turn) = (parameters.take("text").unwrap_or_default(), parameters.take_turn()?);
    let rules = parameters.finish()?;
    let as_game = |as_position: InputError| {
        let start = Position::start(&rules);
        let mut games = Record::parse_all(&start, &text);
        match games.next() {
            Some(Ok(_)) if games.next().is_some() => Err(Refusal::bad_input(
                "a blank line separates games: give one game, with none in it",
            )),
            Some(Ok(game)) => Ok(game),
            Some(Err(error)) if error.ply() > Some(1) || mentions_a_move(&text) => {
                Err(error.into())
            }
            _ => Err(as_position.into()),
        }
    };
    let game = Position::parse_with_turn(&rules, &text, turn).map(Record::new).or_else(as_game)?;
    Ok(Json(
        json!({"position": Text(game.start()), "moves": game.moves().map(Text).collect::<Vec<_>>()}),
    ))
}

/// Whether a text that is neither a position nor a game was more likely meant as a game.
fn mentions_a_move(text: &str) -> bool {
    let is_move = |word: &str| matches!(word.as_bytes(), [file, rank] | [file, rank, b'-', ..] if file.is_ascii_alphabetic() && rank.is_ascii_digit());
    !text.contains(':') && text.split([' ', ',', '\n', '\r']).any(is_move)
}

async fn computer_move(State(shelf): Shared, mut parameters: Parameters) -> Reply {
    let position = parameters.take_game()?.position();
    let level = parameters.take("level").map_or(Some(Level::Perfect), |name| level_named(&name));
    let level = level.ok_or_else(|| {
        Refusal::bad_input(format!("level is one of {}", level_names().join(", ")))
    })?;
    let mut player = Player::new(level, take_seed(&mut parameters)?);
    let chosen =
        shelf.read(parameters.finish()?, |database| player.choose(database, &position)).await?;
    Ok(Json(json!({"choice": chosen.map(|rated| MoveObject::new(&position, &rated))})))
}

/// A position where the side to move chooses, and wins in so many plies, but not with every move.
async fn puzzle(State(shelf): Shared, mut parameters: Parameters) -> Reply<Answer> {
    const CANDIDATES: usize = 200;
    let plies = parameters.take_number("plies")?.unwrap_or(PUZZLE_PLIES);
    let (filter, seed) = (
        Filter::default().outcome(Outcome::Win).plies(plies.max(1)..=plies),
        take_seed(&mut parameters)?,
    );
    let found = shelf.scan(parameters.finish()?, move |database| {
        let mut candidates = Vec::new();
        for position in database.sample(&filter, seed)?.take(CANDIDATES) {
            let position = position?;
            let wins = database
                .moves(&position)?
                .iter()
                .filter(|rated| rated.value.outcome() == Outcome::Win)
                .count();
            candidates
                .extend((position.chooser() == position.to_move()).then_some((wins, position)));
        }
        let hardest = candidates.into_iter().min_by_key(|&(wins, _)| wins);
        hardest.map(|(_, position)| Answer::new(database, &position)).transpose()
    });
    found
        .await?
        .map(Json)
        .ok_or_else(|| Refusal::bad_input(format!("these rules have no win in {plies} plies")))
}

async fn rules(State(shelf): Shared, parameters: Parameters) -> Reply {
    let rules = parameters.finish()?;
    let large = |rules: &teeko::Rules| {
        json::merged([json::rule_fields(rules), json!({"title": wording::rules(rules)})])
    };
    let on_offer = json!({
        "levels": level_names(),
        "large_boards": shelf.large_boards().await?.iter().map(large).collect::<Vec<_>>(),
    });
    Ok(Json(json::merged([rulebook::json(&rules), on_offer])))
}

async fn stats(State(shelf): Shared, parameters: Parameters) -> Reply {
    shelf
        .scan(parameters.finish()?, |database| json::stats(database, &database.stats()?))
        .await
        .map(Json)
}

async fn results(State(shelf): Shared, parameters: Parameters) -> Reply {
    parameters.finish()?;
    let mut variants = Vec::new();
    for published in steele::table() {
        let start = Position::start(&published.rules);
        let value = shelf.read(published.rules, |database| database.value(&start)).await?;
        let comparison =
            json!({"steele": published.json(), "agrees": published.agrees_with(value)});
        variants.push(json::merged([
            json::rule_fields(&published.rules),
            json!(ValueFields::new(&start, value)),
            comparison,
        ]));
    }
    Ok(Json(json!({"variants": variants})))
}

fn take_seed(parameters: &mut Parameters) -> Result<u64, Refusal> {
    Ok(parameters.take_number("seed")?.unwrap_or_else(|| fastrand::u64(..)))
}

fn level_names() -> Vec<&'static str> {
    Level::ALL.iter().map(|level| level.name()).collect()
}
