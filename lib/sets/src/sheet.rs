//! Pages to choose from, each the size of the stage.

use rw_ink::kurbo::{Affine, Rect, Shape};
use rw_ink::{Colour, Drawing, Pen, Text};

use crate::{Prop, STAGE, Style, props};

const PAGE: Colour = Colour::hex(0xfbeedb);
const CARD: Colour = Colour::hex(0xfffaf0);
const LABEL: Colour = Colour::hex(0x6f4a4c);
const MARGIN: f64 = 14.0;
const LABEL_HEIGHT: f64 = 42.0;

/// Every built-in prop, with its name.
pub fn prop_sheet() -> Drawing {
    page(props().collect(), 8, |sheet, id, card| {
        sheet.fill(card.to_rounded_rect(16.0).to_path(0.1), CARD);
        let Some(bounds) = Prop::built_in(id, 0.0).and_then(|prop| prop.drawing.bounds()) else {
            return;
        };
        let scale = f64::min(1.1, (card.height() - 24.0) / bounds.height());
        let place = Affine::translate(card.center().to_vec2())
            * Affine::scale(scale)
            * Affine::translate(-bounds.center().to_vec2());
        Prop::built_in(id, Pen::for_scale(scale).width).iter().for_each(|prop| sheet.place(&prop.drawing, place));
    })
}

/// One shot, in stage coordinates, in each of the styles.
pub fn style_swatch(scenery: &Drawing, people: &Drawing) -> Drawing {
    page(Style::ALL.map(Style::name).into(), 2, |sheet, name, card| {
        let Some(style) = Style::ALL.into_iter().find(|style| style.name() == name) else { return };
        let place = Affine::translate(card.center().to_vec2())
            * Affine::scale(card.width() / STAGE.width())
            * Affine::translate(-STAGE.center().to_vec2());
        sheet.clip(card.to_rounded_rect(16.0).to_path(0.1), |sheet| {
            sheet.place(&style.apply_to_scenery(scenery), place);
            sheet.place(&style.apply(people), place);
        });
    })
}

/// A grid of cards, each with its name beneath it.
fn page(names: Vec<&str>, columns: usize, paint: impl Fn(&mut Drawing, &str, Rect)) -> Drawing {
    let area = STAGE.inset(-MARGIN);
    let (width, height) = (area.width() / columns as f64, area.height() / names.len().div_ceil(columns) as f64);
    let mut sheet = Drawing::new();
    sheet.fill(STAGE, PAGE);
    for (index, name) in names.into_iter().enumerate() {
        let (x, y) = (area.x0 + (index % columns) as f64 * width, area.y0 + (index / columns) as f64 * height);
        let card = Rect::new(x + MARGIN / 2.0, y + MARGIN / 2.0, x + width - MARGIN / 2.0, y + height - LABEL_HEIGHT);
        paint(&mut sheet, name, card);
        sheet.group(Affine::translate((card.center().x, card.y1 + 4.0)), |sheet| {
            sheet.fill(Text::new(name, 24.0, width).path, LABEL)
        });
    }
    sheet
}
