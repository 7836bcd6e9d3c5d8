use kurbo::{Point, Vec2};
use rw_cast::{Action, Blend, Expression, Figure, Gait, Gesture, Landmarks, Pose, SIT_SECONDS, Stance, TURN_SECONDS};

use crate::every_build;

const SEAT: f64 = 176.0;
const ACTIONS: [Action; 23] = {
    use Action::*;
    const AHEAD: kurbo::Point = kurbo::Point::new(200.0, -420.0);
    [
        Point { at: AHEAD },
        Wave,
        Nod,
        ShakeHead,
        Shrug,
        Laugh,
        Cry,
        Jump,
        Fall,
        Reach { to: AHEAD },
        Drink,
        Hug { partner: AHEAD },
        Dance,
        Sleep,
        Eat,
        Read,
        Sigh,
        Yawn,
        Clap,
        Cheer,
        Bow,
        Facepalm,
        Work,
    ]
};

fn points(marks: Landmarks) -> [Point; 6] {
    [marks.eyes, marks.grip, marks.near_hand, marks.hips, marks.soles[0][1], marks.soles[1][1]]
}

/// The motion starts on `from`, ends on `to`, and nothing jumps on the way. A jump is a big step that does not shrink when looked at more closely.
fn assert_smooth(figure: &Figure, [from, to]: [&Pose; 2], seconds: f64, motion: impl Fn(f64) -> Pose, what: &str) {
    let gap = |a: &Pose, b: &Pose| {
        points(figure.landmarks(a))
            .into_iter()
            .zip(points(figure.landmarks(b)))
            .map(|(a, b)| a.distance(b))
            .fold(0.0, f64::max)
    };
    assert!(
        gap(from, &motion(1e-6)) < 1.0 && gap(to, &motion(seconds - 1e-6)) < 1.0,
        "{what} does not start and end at rest"
    );
    let frames = (seconds * 24.0).ceil();
    for frame in 0..frames as u32 {
        let mut span = [frame, frame + 1].map(|frame| f64::from(frame) / frames * seconds).map(|t| (t, motion(t)));
        while gap(&span[0].1, &span[1].1) > 12.0 {
            assert!(span[1].0 - span[0].0 > 1e-4, "{what} jumps at {} s", span[0].0);
            let t = (span[0].0 + span[1].0) / 2.0;
            let middle = (t, motion(t));
            span[usize::from(gap(&span[0].1, &middle.1) > gap(&middle.1, &span[1].1))] = middle;
        }
    }
}

#[test]
fn actions_and_gestures_leave_and_return_without_a_jump() {
    for (index, (build, figure)) in every_build().enumerate() {
        let stance = Stance::ALL[index % Stance::ALL.len()];
        for base in [figure.stance(stance), figure.carrying(&figure.seated(stance, SEAT), (index % 2) as f64)] {
            for action in ACTIONS {
                let seconds = action.seconds() * [1.0, 0.6, 1.3][index % 3];
                assert_smooth(
                    &figure,
                    [&base; 2],
                    seconds,
                    |t| figure.act(&base, action, t, seconds),
                    &format!("{action:?} on {build}"),
                );
            }
            for gesture in Gesture::ALL {
                assert_smooth(
                    &figure,
                    [&base; 2],
                    1.2,
                    |t| figure.gesture(&base, gesture, t, 1.2),
                    &format!("{gesture:?} on {build}"),
                );
            }
        }
    }
}

#[test]
fn changes_of_posture_and_journeys_have_no_jump() {
    for (build, figure) in every_build() {
        let (standing, seated) = (figure.stance(Stance::Crossed), figure.seated(Stance::Relaxed, SEAT));
        assert_smooth(&figure, [&standing, &seated], SIT_SECONDS, |t| figure.sit_down(&standing, &seated, t), build);
        assert_smooth(&figure, [&seated, &standing], SIT_SECONDS, |t| figure.stand_up(&seated, &standing, t), build);
        for height in [0.0, SEAT] {
            assert_smooth(
                &figure,
                [&standing, &figure.lying(height)],
                1.0,
                |t| figure.lie_down(&standing, height, t),
                build,
            );
        }
        for other in Stance::ALL.map(|stance| figure.stance(stance)) {
            assert_smooth(&figure, [&standing, &other], 1.0, |t| standing.blend(&other, t), build);
        }
        for (gait, total) in [(Gait::Walk, 15.0), (Gait::Walk, 900.0), (Gait::Run, 200.0), (Gait::Run, 1300.0)] {
            assert_smooth(
                &figure,
                [&standing; 2],
                2.0,
                |t| figure.travel(&standing, gait, t / 2.0 * total, total),
                &format!("{gait:?} {total} on {build}"),
            );
        }
    }
}

#[test]
fn planted_feet_do_not_slide() {
    for (build, figure) in every_build() {
        let base = figure.stance(Stance::Relaxed);
        let floors = figure.landmarks(&base).soles.map(|[heel, _]| heel.y);
        for (gait, total) in [(Gait::Walk, 90.0), (Gait::Walk, 1111.0), (Gait::Run, 1500.0)] {
            let soles = |step: u32| {
                let covered = total * f64::from(step) / 500.0;
                figure
                    .landmarks(&figure.travel(&base, gait, covered, total))
                    .soles
                    .map(|foot| foot.map(|point| point + Vec2::new(covered, 0.0)))
            };
            let mut airborne = 0;
            for step in 0..500 {
                let (before, after, mut planted) = (soles(step), soles(step + 1), false);
                for (foot, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let (from, to) = (before[foot][end], after[foot][end]);
                    assert!(to.y < floors[foot] + 1e-6, "{build} steps through the floor");
                    if from.y > floors[foot] - 1e-9 && to.y > floors[foot] - 1e-9 {
                        assert!((to.x - from.x).abs() < 0.01, "{build} slides at {step} of {gait:?} {total}");
                        planted = true;
                    }
                }
                airborne += u32::from(!planted);
            }
            assert_eq!(airborne > 60, gait == Gait::Run, "{build} is off the floor for {airborne} of {gait:?} {total}");
        }
    }
}

#[test]
fn a_reach_arrives_on_the_floor_on_a_table_and_at_another_hand() {
    for (build, figure) in every_build() {
        let measures = figure.measures();
        for to in [
            Point::new(measures.reach * 0.6, -40.0),
            Point::new(measures.reach, -280.0),
            Point::new(measures.reach, 60.0 - measures.shoulder_height),
        ] {
            let grip =
                figure.landmarks(&figure.act(&figure.stance(Stance::Relaxed), Action::Reach { to }, 0.65, 1.3)).grip;
            assert!(grip.distance(to) < 12.0, "{build} reaches {grip:?}, not {to:?}");
        }
    }
}

#[test]
fn a_low_carry_is_below_the_usual_one_standing_or_seated() {
    for (build, figure) in every_build() {
        for base in [figure.stance(Stance::Relaxed), figure.seated(Stance::Relaxed, SEAT)] {
            let [usual, low] =
                [figure.carrying(&base, 1.0), figure.carrying_low(&base, 1.0)].map(|pose| figure.landmarks(&pose).grip);
            assert!(low.y > usual.y + 12.0, "{build}");
        }
    }
}

#[test]
fn a_turn_ends_as_the_mirror_image() {
    for (build, figure) in every_build() {
        let base = figure.stance(Stance::OneHip);
        let [before, after] = [base, base.turning(TURN_SECONDS)].map(|pose| points(figure.landmarks(&pose)));
        assert!(before.iter().zip(after).all(|(a, b)| Point::new(-a.x, a.y).distance(b) < 1e-6), "{build}");
    }
}

#[test]
fn eyes_blink_every_few_seconds_and_not_in_chorus() {
    let base = every_build().next().unwrap().1.stance(Stance::Relaxed);
    let shut = |seed| {
        (0..24 * 60).filter(|&frame| base.blinking(f64::from(frame) / 24.0, seed).face.lid > 0.8).collect::<Vec<_>>()
    };
    let blinks = 1 + shut(1).windows(2).filter(|pair| pair[1] - pair[0] > 1).count();
    assert!((15..=20).contains(&blinks), "{blinks}");
    assert_ne!(shut(1), shut(2));
}

#[test]
fn no_gesture_comes_twice_running() {
    for mood in Expression::ALL {
        assert!((0..50).all(|seed| Gesture::for_mood(mood, seed) != Gesture::for_mood(mood, seed + 1)), "{mood:?}");
    }
}

#[test]
fn a_footfall_is_where_a_foot_comes_down() {
    for (build, figure) in every_build() {
        let base = figure.stance(Stance::Relaxed);
        let floors = figure.landmarks(&base).soles.map(|[heel, _]| heel.y);
        let planted = |covered: f64| {
            let soles = figure.landmarks(&figure.travel(&base, Gait::Walk, covered, 1000.0)).soles;
            soles.iter().zip(floors).filter(|(sole, floor)| sole.iter().any(|end| end.y > floor - 0.01)).count()
        };
        let footfalls: Vec<_> = figure.footfalls(Gait::Walk, 1000.0).collect();
        assert!(footfalls.len() > 3, "{build}");
        for covered in footfalls {
            assert_eq!([planted(covered - 3.0), planted(covered + 1.0)], [1, 2], "{build} at {covered}");
        }
    }
}

#[test]
fn a_gesture_draws_back_before_it_strikes_and_overshoots_before_it_settles() {
    for (build, figure) in every_build() {
        let base = figure.stance(Stance::Relaxed);
        let hand = |t: f64| figure.landmarks(&figure.gesture(&base, Gesture::Offer, t, 2.0)).grip;
        assert!(hand(0.09).x < hand(0.0).x - 5.0, "{build}");
        assert!(hand(Gesture::STROKE + 0.03).y < hand(0.6).y - 4.0, "{build}");
    }
}

#[test]
fn breath_lifts_the_shoulders_a_little_and_leaves_the_feet() {
    let (_, figure) = every_build().next().unwrap();
    let base = figure.stance(Stance::Relaxed);
    let marks: Vec<_> = (0..50).map(|tenth| figure.landmarks(&base.breathing(f64::from(tenth) / 10.0, 1))).collect();
    let sway = marks.iter().map(|now| now.grip.distance(marks[0].grip)).fold(0.0, f64::max);
    assert!((1.0..10.0).contains(&sway) && marks.iter().all(|now| now.soles == marks[0].soles), "{sway}");
}
