//! One drop or move, from its tokens.

use super::lexer::{Lexer, Token};
use crate::error::Error;
use crate::game::Move;
use crate::notation::context::{Context, quoting, unreadable};
use crate::notation::table::{CellName, Numbers};

/// Reads the move that begins with the cell `first`. `stones_move` says whether the drops are over.
pub(super) fn read(
    context: Context,
    first: CellName,
    lexer: &mut Lexer,
    stones_move: bool,
) -> Result<Move, Error> {
    let table = context.table();
    let cell = |name, lexer: &mut Lexer| {
        context.notation().cell(context.board(), name, || next_cell(lexer))
    };
    if is_in_hand(context, first) {
        skip(lexer, Token::Dash);
        let reason = "0 stands for a stone in hand, and no cell follows it";
        let to = next_cell(lexer).ok_or_else(|| unreadable(reason.to_owned()))?;
        return Ok(Move::new(None, cell(to, lexer)?));
    }

    let first_cell = cell(first, lexer)?;
    let has_lost_dash = skip(lexer, Token::Lost);
    let has_dash = skip(lexer, Token::Dash);
    let is_joined = has_dash || stones_move && (has_lost_dash || table.dash_is_optional);
    let second = if is_joined { next_cell(lexer) } else { None };
    if is_joined
        && second.is_none()
        && let Some(Token::Unreadable(problem)) = lexer.peek()
    {
        return Err(problem.clone());
    }
    match second {
        None if has_dash => Err(quoting(&format!("{first}-"), "lacks its second cell")),
        None => Ok(Move::new(None, first_cell)),
        // Two pairs with no arrow between them are written `[(to), (from)]`.
        Some(second)
            if !has_dash
                && !has_lost_dash
                && first.is_number()
                && table.numbers == Numbers::RowAndColumn =>
        {
            Ok(Move::new(Some(cell(second, lexer)?), first_cell))
        }
        Some(second) => Ok(Move::new(Some(first_cell), cell(second, lexer)?)),
    }
}

/// Where cells are numbers, `1-0` or `0-1` may be a move and not a result. This is that move.
pub(super) fn like_a_result(context: Context, [from, to]: [CellName; 2]) -> Option<Move> {
    let cell = |name| context.notation().cell(context.board(), name, || None).ok();
    let from = if is_in_hand(context, from) { None } else { Some(cell(from)?) };
    Some(Move::new(from, cell(to)?))
}

/// Reads a text that holds one move and nothing else, such as a player's answer.
pub(super) fn alone(context: Context, text: &str, lexer: &mut Lexer) -> Result<Move, Error> {
    let not_one_move = || quoting(text.trim(), "is not one drop or move");
    skip(lexer, Token::Lost);
    let mut next = match lexer.next() {
        Some(Token::Cell(first)) => read(context, first, lexer, true)?,
        Some(Token::Result(Some(numbers))) => {
            like_a_result(context, numbers).ok_or_else(not_one_move)?
        }
        Some(Token::Unreadable(problem)) => return Err(problem),
        _ => return Err(not_one_move()),
    };
    // No second move can follow here, so `d2 c2` is a move in every notation. `2,3` may be a pair.
    if next.from().is_none()
        && !text.contains(',')
        && let Some(name) = next_cell(lexer)
    {
        let to = context.notation().cell(context.board(), name, || None)?;
        next = Move::new(Some(next.to()), to);
    }
    if lexer.all(|token| token == Token::Lost) { Ok(next) } else { Err(not_one_move()) }
}

fn is_in_hand(context: Context, name: CellName) -> bool {
    context.table().zero_means_undropped && name == CellName::Number(0)
}

/// Takes the next token if it is a cell.
fn next_cell(lexer: &mut Lexer) -> Option<CellName> {
    skip(lexer, Token::Lost);
    let &Token::Cell(name) = lexer.peek()? else { return None };
    lexer.next();
    Some(name)
}

/// Takes each `unwanted` token that comes next, and says whether there was any.
fn skip(lexer: &mut Lexer, unwanted: Token) -> bool {
    let mut skipped = false;
    while lexer.peek() == Some(&unwanted) {
        lexer.next();
        skipped = true;
    }
    skipped
}
