//! Pictures of the cast for the people who make a show: a model sheet and a line-up.

use kurbo::{Affine, Point, Rect, RoundedRect, Shape, Size};
use rw_ink::{Colour, Drawing, Pen, Text};

use crate::{Action, Expression, Face, Facing, Figure, Gait, Gesture, Look, LookError, Mouth, Pose, Stance, View};

const PAPER: Colour = Colour::hex(0xfbeedb);
const BAND: Colour = Colour::hex(0xf2dcc0);
const LETTERING: Colour = Colour::hex(0x7d5354);
const CARDS: [u32; 4] = [0xcfd9b8, 0xf8d8a2, 0xf3c8b6, 0xc6cad2];
const WIDTH: f64 = 1920.0;
const SEAT: f64 = 176.0;

/// A drawing at one unit to a pixel, and the size of its page.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub drawing: Drawing,
    pub width: u16,
    pub height: u16,
}

impl Sheet {
    fn blank(height: f64) -> Self {
        let mut drawing = Drawing::new();
        drawing.fill(Rect::new(0.0, 0.0, WIDTH, height), PAPER);
        Self { drawing, width: WIDTH as u16, height: height as u16 }
    }

    fn label(&mut self, words: &str, size: f64, top_middle: (f64, f64), width: f64) {
        let text = Text::fitted(words, size, Size::new(width, size * 1.5));
        self.drawing.group(Affine::translate(top_middle), |drawing| drawing.fill(text.path, LETTERING));
    }

    fn stand(&mut self, figure: &Figure, pose: &Pose, facing: Facing, feet: (f64, f64), scale: f64) {
        let place = Affine::translate(feet) * Affine::scale(scale);
        self.drawing.place(&figure.shadow(pose, facing), place);
        self.drawing.place(&figure.draw(pose, &View { facing, ..View::at_scale(scale) }), place);
    }

    /// A rounded card that shows the figure with `focus` at its centre.
    fn card(&mut self, figure: &Figure, pose: &Pose, area: Rect, colour: Colour, focus: Point, scale: f64) {
        let card = RoundedRect::from_rect(area, 18.0).to_path(0.1);
        let place =
            Affine::translate(area.center().to_vec2()) * Affine::scale(scale) * Affine::translate(-focus.to_vec2());
        self.drawing.fill(card.clone(), colour);
        self.drawing.clip(card, |drawing| drawing.place(&figure.draw(pose, &View::at_scale(scale)), place));
    }
}

/// One character's ten expressions, nine mouths with a smile and a frown, and a row of poses.
pub fn model_sheet(name: &str, look: &Look) -> Result<Sheet, LookError> {
    let figure = Figure::new(look)?;
    let idle = figure.stance(Stance::Relaxed);
    let marks = figure.landmarks(&idle);
    let mut sheet = Sheet::blank(1300.0);
    sheet.label(name, 44.0, (WIDTH / 2.0, 10.0), WIDTH - 80.0);

    let bust = Rect { y1: marks.head.y1 + 70.0, ..marks.head.inflate(14.0, 14.0) };
    let scale = (180.0 / bust.width().min(290.0)).min(250.0 / bust.height());
    for (index, expression) in Expression::ALL.into_iter().enumerate() {
        let area = Rect::from_origin_size((15.0 + index as f64 * 190.0, 80.0), (180.0, 250.0));
        let focus = Point::new(marks.eyes.x - 26.0, bust.center().y);
        sheet.card(
            &figure,
            &idle.feeling(&Face { slump: 0.0, ..expression.face() }),
            area,
            Colour::hex(CARDS[index % 4]),
            focus,
            scale,
        );
        sheet.label(&format!("{expression:?}").to_lowercase(), 22.0, (area.center().x, 336.0), 180.0);
    }

    sheet.drawing.fill(Rect::new(0.0, 380.0, WIDTH, 706.0), BAND);
    let sounds = ["X  rest", "A  m b p", "B  ee", "C  eh", "D  ah", "E  aw", "F  oo", "G  f v", "H  l"];
    for (index, (mouth, sound)) in Mouth::ALL.into_iter().zip(sounds).enumerate() {
        let left = 18.0 + index as f64 * 211.0;
        for (top, smile) in [(396.0, 0.9), (534.0, -0.9)] {
            let pose = idle.feeling(&Face { mouth, smile, ..Face::default() });
            sheet.card(
                &figure,
                &pose,
                Rect::from_origin_size((left, top), (196.0, 126.0)),
                PAPER,
                marks.mouth + (-2.0, 8.0),
                1.5,
            );
        }
        sheet.label(sound, 22.0, (left + 98.0, 666.0), 196.0);
    }
    poses(&mut sheet, &figure);
    Ok(sheet)
}

fn poses(sheet: &mut Sheet, figure: &Figure) {
    let feeling = |stance, mood: Expression| figure.stance(stance).feeling(&mood.face());
    let idle = feeling(Stance::Relaxed, Expression::Neutral);
    let acting = |action: Action, mood| figure.act(&feeling(Stance::Relaxed, mood), action, 0.75, action.seconds());
    let step = figure.step_length(Gait::Walk);
    let poses = [
        ("idle", idle),
        ("explain", figure.gesture(&feeling(Stance::Easy, Expression::Happy), Gesture::Explain, 0.7, 2.0)),
        ("shrug", acting(Action::Shrug, Expression::Worried)),
        ("crossed", feeling(Stance::Crossed, Expression::Sceptical)),
        ("hips", feeling(Stance::Hips, Expression::Laugh)),
        ("point", acting(Action::Point { at: Point::new(2000.0, -700.0) }, Expression::Angry)),
        ("wave", acting(Action::Wave, Expression::Happy)),
        ("walk", figure.travel(&idle, Gait::Walk, step * 1.5, step * 4.0)),
        ("sit", figure.seated(Stance::Relaxed, SEAT).feeling(&Expression::Tired.face())),
    ];
    let spans = poses.map(|(_, pose)| figure.draw(&pose, &View::at_scale(1.0)).bounds().unwrap_or_default());
    let total: f64 = spans.iter().map(Rect::width).sum();
    let scale = (490.0 / figure.measures().height).min((WIDTH - 200.0) / total);
    let (gap, floor) = ((WIDTH - total * scale) / (poses.len() + 1) as f64, 1226.0);
    let mut left = gap;
    for ((title, pose), span) in poses.iter().zip(spans) {
        let x = left - span.x0 * scale;
        if pose.seated > 0.0 {
            sheet
                .drawing
                .place(&stool(scale), Affine::translate((x + pose.hips.x * scale, floor)) * Affine::scale(scale));
        }
        sheet.stand(figure, pose, Facing::Right, (x, floor), scale);
        sheet.label(title, 22.0, (x + pose.hips.x * scale, floor + 24.0), 180.0);
        left += span.width() * scale + gap;
    }
}

fn stool(scale: f64) -> Drawing {
    let mut drawing = Drawing::new();
    for plank in [
        (-62.0, -SEAT, -46.0, 0.0),
        (46.0, -SEAT, 62.0, 0.0),
        (-60.0, -76.0, 60.0, -64.0),
        (-80.0, -SEAT, 80.0, 20.0 - SEAT),
    ] {
        Pen::for_scale(scale).cel(
            &mut drawing,
            Rect::new(plank.0, plank.1, plank.2, plank.3).to_rounded_rect(6.0).to_path(0.1),
            Colour::hex(0xb9774a),
        );
    }
    drawing
}

/// The cast side by side at one scale, each over their name, in rows of up to ten.
pub fn line_up(cast: &[(&str, &Look)]) -> Result<Sheet, LookError> {
    const MOST_ROWS: usize = 8;
    let figures =
        cast.iter().map(|(name, look)| Ok((*name, Figure::new(look)?))).collect::<Result<Vec<_>, LookError>>()?;
    let rows = figures.len().div_ceil(10).clamp(1, MOST_ROWS);
    let in_a_row = figures.len().div_ceil(rows).max(1);
    let slot = ((WIDTH - 40.0) / in_a_row as f64).min(400.0);
    let fit =
        |figure: &Figure| (690.0 / figure.measures().height).min(slot / (figure.measures().half_width * 2.0 + 10.0));
    let scale = figures.iter().map(|(_, figure)| fit(figure)).fold(0.8, f64::min);
    let tallest = figures.iter().map(|(_, figure)| figure.measures().height).fold(500.0, f64::max);
    let row_height = (tallest * scale / 2.0).ceil() * 2.0 + 150.0;
    let mut sheet = Sheet::blank(row_height * rows as f64);
    let manners = [
        (Stance::Relaxed, Expression::Happy),
        (Stance::Crossed, Expression::Smug),
        (Stance::Clasped, Expression::Neutral),
        (Stance::OneHip, Expression::Happy),
        (Stance::Easy, Expression::Neutral),
    ];
    for (row, figures) in figures.chunks(in_a_row).enumerate() {
        let floor = row_height * (row + 1) as f64 - 96.0;
        sheet.drawing.fill(Rect::new(0.0, floor - 54.0, WIDTH, floor + 96.0), BAND);
        for (index, (name, figure)) in figures.iter().enumerate() {
            let from_middle = index as f64 - (figures.len() - 1) as f64 / 2.0;
            let (x, facing) =
                (WIDTH / 2.0 + from_middle * slot, if from_middle > 0.0 { Facing::Left } else { Facing::Right });
            let (stance, mood) = manners[index % manners.len()];
            sheet.stand(figure, &figure.stance(stance).feeling(&mood.face()), facing, (x, floor), scale);
            sheet.label(name, 28.0, (x, floor + 32.0), slot - 10.0);
        }
    }
    Ok(sheet)
}
