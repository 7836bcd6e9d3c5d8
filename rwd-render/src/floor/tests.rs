use std::time::Duration;

use rw_wire::job::Piece;
use rw_wire::job::PieceKind::{self, *};

use super::board::*;
use super::cores_within;

const ADA: Ticket = 1;
const BEN: Ticket = 2;

fn board(cores: u32) -> Board {
    let mut board = Board::default();
    board.room = Room { cores, drawing_cores: cores, ..Room::default() };
    board.join(ADA, None);
    board
}

fn want(board: &mut Board, party: Ticket, kind: PieceKind, tickets: impl IntoIterator<Item = Ticket>) {
    for ticket in tickets {
        board.want(party, ticket, Want { piece: Piece { kind, size: 100 }, may_travel: true });
    }
}

fn granted(board: &mut Board) -> Vec<(Ticket, Place)> {
    std::iter::from_fn(|| board.next()).map(|grant| (grant.ticket, grant.place)).collect()
}

/// Ends a piece that took this many seconds, and says which begin.
fn after(board: &mut Board, ticket: Ticket, seconds: u64) -> Vec<Ticket> {
    board.release(ticket, Duration::from_secs(seconds));
    granted(board).into_iter().map(|(ticket, _)| ticket).collect()
}

#[test]
fn a_newcomer_gets_the_next_core_and_keeps_an_equal_share() {
    let mut board = board(2);
    want(&mut board, ADA, Chunk, 100..900);
    assert_eq!(granted(&mut board).len(), 2);
    assert_eq!(after(&mut board, 100, 3000), [102]);

    board.join(BEN, None);
    want(&mut board, BEN, Chunk, 1000..1003);

    assert_eq!(granted(&mut board), []);
    assert_eq!(after(&mut board, 101, 4), [1000]);
    assert_eq!(after(&mut board, 1000, 4), [1001]);
    assert_eq!(after(&mut board, 102, 4), [103]);
}

#[test]
fn one_core_is_shared_by_time_and_not_by_the_piece() {
    let mut board = board(1);
    board.join(BEN, None);
    want(&mut board, ADA, Chunk, 100..110);
    want(&mut board, BEN, DraftLine, 200..210);

    assert_eq!(granted(&mut board), [(200, Place::Here)]);
    assert_eq!(after(&mut board, 200, 1), [100]);
    assert_eq!(
        [(100, 3), (201, 1), (202, 2)].map(|(ticket, took)| after(&mut board, ticket, took)),
        [[201], [202], [101]]
    );
}

#[test]
fn a_render_checks_and_mixes_before_it_draws_and_draws_its_longest_first() {
    let mut board = board(4);
    for (ticket, kind, size) in [(10, Chunk, 50), (11, Chunk, 90), (12, Mix, 140), (13, Check, 50)] {
        board.want(ADA, ticket, Want { piece: Piece { kind, size }, may_travel: true });
    }
    assert_eq!(after(&mut board, 0, 0), [13, 12, 11, 10]);
}

#[test]
fn a_line_for_studio_goes_first_and_one_process_has_the_model() {
    let mut board = board(2);
    want(&mut board, ADA, NaturalLine, 10..20);
    want(&mut board, ADA, Chunk, 20..30);
    assert_eq!(after(&mut board, 0, 0), [10, 20]);

    [(30, false), (31, false), (32, true)]
        .into_iter()
        .for_each(|(turn, is_one_line)| board.want_turn(turn, is_one_line));
    assert_eq!(granted(&mut board), []);
    board.release(10, Duration::ZERO);
    assert_eq!(board.next(), Some(Grant { ticket: 32, place: Place::Here, unseats: Some(ADA) }));

    assert_eq!([32, 11, 30, 12].map(|ticket| after(&mut board, ticket, 1)), [[11], [30], [12], [31]]);
}

#[test]
fn a_turn_does_not_wait_for_a_core() {
    let mut board = board(1);
    want(&mut board, ADA, Chunk, 10..20);
    assert_eq!(after(&mut board, 0, 0), [10]);
    board.want_turn(30, true);
    assert_eq!(after(&mut board, 0, 0), [30]);
    assert!(after(&mut board, 10, 1).is_empty());
}

#[test]
fn with_no_cores_for_drawing_this_machine_makes_only_what_no_worker_can() {
    let mut board = board(4);
    board.room = Room { cores: 4, workers: 1, ..Room::default() };
    want(&mut board, ADA, Chunk, 10..13);
    want(&mut board, ADA, Mix, [20]);
    want(&mut board, ADA, NaturalLine, [21]);
    board.want(ADA, 22, Want { piece: Piece { kind: Chunk, size: 1 }, may_travel: false });
    assert_eq!(granted(&mut board), [(20, Place::Here), (21, Place::Here), (10, Place::Workers), (22, Place::Here)]);

    board.room.workers = 0;
    assert_eq!(granted(&mut board), [(11, Place::Here)]);
}

#[test]
fn a_runner_draws_only_the_render_that_named_it_and_only_while_it_is_there() {
    let (mut board, laptop) = (board(1), "laptop".parse::<rw_wire::RunnerId>().unwrap());
    board.room.runners.insert(laptop.clone(), 2);
    board.join(BEN, Some(laptop.clone()));
    want(&mut board, BEN, Chunk, 20..23);
    assert_eq!(granted(&mut board), [20, 21].map(|ticket| (ticket, Place::Runner(laptop.clone()))));

    board.room.runners.insert(laptop, 3);
    board.parties.get_mut(&BEN).unwrap().is_making_way = true;
    want(&mut board, ADA, Chunk, 10..12);
    assert_eq!(granted(&mut board), [(10, Place::Here)]);

    board.room.runners.clear();
    board.parties.get_mut(&BEN).unwrap().is_making_way = false;
    board.release(11, Duration::ZERO);
    board.release(10, Duration::ZERO);
    assert_eq!(granted(&mut board), [(22, Place::Here)]);
}

#[test]
fn memory_limits_the_cores() {
    let gigabytes = |count: u64| count << 30;
    assert_eq!(
        [(2, 4), (8, 4), (8, 1), (16, 32)].map(|(cpus, size)| cores_within(cpus, gigabytes(size))),
        [2, 5, 1, 16]
    );
}

#[tokio::test]
async fn a_render_makes_way_once_it_has_got_further_and_has_nothing_in_hand() {
    use futures_util::FutureExt;

    let floor = std::sync::Arc::<super::Floor>::default();
    floor.set_room(Room { cores: 1, drawing_cores: 1, ..Room::default() });
    let party = floor.join(rw_wire::UserId::random(), None);
    let [mut first, mut second] = [(); 2].map(|()| party.claim(Piece { kind: Chunk, size: 100 }, true));
    first.granted().await;
    assert!(!party.ask_to_make_way());

    party.note_progress();
    assert!(party.ask_to_make_way() && party.has_made_way().now_or_never().is_none());
    drop(first);

    assert!(party.has_made_way().now_or_never().is_some() && second.granted().now_or_never().is_none());
}
