//! Tells a pasted game from a pasted position, before either is read.

use super::context::Context;
use super::game::{self, Lexer, Token};
use super::position::{self, LookAlike};

pub(super) fn is_game(context: Context, text: &str) -> bool {
    if game::is_transcript(context, text) {
        return true;
    }
    let mut lexer = Lexer::new(context, text, false);
    let mut first = None;
    let mut sides = 0;
    let mut other_words = 0;
    let mut has_game_signs = false;
    for token in &mut lexer {
        match token {
            Token::Side(_) => sides += 1,
            Token::Unreadable(_) => other_words += 1,
            Token::Dash | Token::MoveNumber(_) | Token::Result(_) => has_game_signs = true,
            _ => {}
        }
        if matches!(
            token,
            Token::Cell(_) | Token::Position(..) | Token::Unreadable(_) | Token::Dash
        ) {
            first.get_or_insert(token);
        }
    }
    let clues = lexer.clues;
    match (first, position::look_alike(context, text)) {
        // Moves that each name their side read as lists of cells too, until the drops are over.
        (_, Some(LookAlike::CellList)) => {
            let has_drops_from_hand = clues.zero && context.table().zero_means_undropped;
            other_words == 0
                && (has_game_signs || has_drops_from_hand || sides >= context.rules.all_stones())
        }
        (_, Some(LookAlike::Board)) => clues.pairs,
        (Some(Token::Position(..)), None) => clues.lettered > 0 || clues.numbers > other_words,
        (Some(Token::Cell(_)), None) => true,
        _ => clues.pairs || clues.lettered > other_words,
    }
}
