use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use rw_ink::kurbo::{Affine, Rect};
use rw_sets::{MAX_PICTURE_BYTES, Picture, Place, Prop, PropDocument, Set, Time};

fn encoded(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn red_left_blue_right() -> RgbImage {
    RgbImage::from_fn(64, 64, |x, _| if x < 32 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) })
}

/// The red in the top left, top right and bottom left corners of the stage.
fn red_corners(bytes: &[u8], time: Time) -> [u8; 3] {
    let set = Set::from_picture(&Picture::from_bytes(bytes).unwrap(), &Place::of_kind("generic", time));
    let pixels = set.far.at(0.0).transformed(Affine::scale(1.0 / 120.0)).rasterise(16, 9);
    [0, 15, 128].map(|index| pixels.rgba()[index * 4])
}

#[test]
fn each_format_fills_the_stage_as_a_backdrop() {
    let svg = "<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><path d='M0 0h2v2H0' fill='blue'/>\
               <path d='M0 0h1v2H0' fill='red'/></svg>";
    for bytes in [
        encoded(red_left_blue_right(), ImageFormat::Png),
        encoded(red_left_blue_right(), ImageFormat::Jpeg),
        svg.into(),
    ] {
        assert_eq!(red_corners(&bytes, Time::Day).map(|red| red > 240), [true, false, true]);
        assert!(red_corners(&bytes, Time::Night)[0] < 240);
    }
}

#[test]
fn a_photograph_is_turned_the_way_up_that_the_camera_recorded() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(quarter_turn.into()).unwrap();
    red_left_blue_right().write_with_encoder(encoder).unwrap();
    assert_eq!(red_corners(&bytes, Time::Day).map(|red| red > 200), [true, true, false]);
}

#[test]
fn a_prop_loses_its_empty_margins_and_stands_on_the_origin() {
    let painted = Rect::new(100.0, 50.0, 300.0, 450.0);
    let image = RgbaImage::from_fn(600, 600, |x, y| {
        Rgba([9, 9, 9, if painted.contains((f64::from(x), f64::from(y))) { 255 } else { 0 }])
    });
    let document =
        PropDocument::parse(r#"{"words": ["slab"], "picture": "props/slab.png", "size": 100, "grip": [0, 0.5]}"#)
            .unwrap();
    let prop = Prop::from_picture(&Picture::from_bytes(&encoded(image, ImageFormat::Png)).unwrap(), &document);
    assert_eq!(prop.grip, (-25.0, -50.0).into());
    let pixels = prop.drawing.transformed(Affine::translate((50.0, 110.0))).rasterise(100, 120);
    let solid = |x: usize, y: usize| pixels.rgba()[(y * 100 + x) * 4 + 3] > 200;
    assert!(solid(27, 12) && solid(72, 107) && !solid(22, 60) && !solid(50, 112));
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    let png = encoded(red_left_blue_right(), ImageFormat::Png);
    let mut vast = encoded(GrayImage::new(8, 8), ImageFormat::Jpeg);
    let frame_header = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame_header + 5..][..4].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    for (bytes, cause) in [
        (vec![0; MAX_PICTURE_BYTES + 1], "the limit is 16000000"),
        (vast, "10000 by 10000 pixels"),
        (png[..png.len() / 2].to_vec(), "damaged"),
        (encoded(RgbaImage::new(4, 4), ImageFormat::Png), "blank"),
        (b"GIF89a".to_vec(), "not a PNG, JPEG or SVG"),
        (Vec::new(), "not a PNG, JPEG or SVG"),
    ] {
        let refusal = Picture::from_bytes(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
