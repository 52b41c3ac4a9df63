use super::*;

fn svg_of(figure: &Figure) -> String {
    String::from_utf8(figure.render(ImageFormat::Svg).unwrap()).unwrap()
}

fn sampler() -> Figure {
    let wave = (1..=300).map(|k| (1.03_f64.powi(k), (f64::from(k) / 20.0).sin() * 2e-5));
    let curves = Panel::new(Axis::log("x"), Axis::new("height")).with([
        Series::new(Shape::Line, wave).label("line"),
        Series::straight(0.0, 1e-5).dashed().label("straight"),
        Series::vertical(50.0).colour(Colour::GREY),
        Series::new(Shape::Rings, [(10.0, 0.0)]).label("ring"),
    ]);
    let cells = Series::new(Shape::Cells, [(4.0, 3.0), (5.0, 4.0)]).colour(Colour::RED);
    let cell = Series::new(Shape::Cells, [(1.0, 2.0)]).label("one cell");
    let boxes = Panel::new(Axis::whole("p"), Axis::new("q")).with([cell, cells.label("cells")]);
    let column = |x| (0..16).map(|y| f64::from(x ^ y)).collect();
    let (values, bar) = ((0..16).map(column).collect(), Axis::new("nim-sum"));
    let mut heat = Panel::drawn_to_scale(Axis::new("x"), Axis::new("y"));
    heat.heat_map = Some(HeatMap { values, bar });
    let nothing = Series::new(Shape::Line, [(f64::NAN, 1.0)]);
    let empty = Panel::new(Axis::log("x"), Axis::new("y")).with([nothing]);
    let panels = vec![curves.title("a < b & c".into()), boxes, heat, empty];
    Figure::in_pairs(panels, 380.0).title("Every kind of series".into())
}

#[test]
fn text_stays_text_and_no_number_is_lost() {
    let svg = svg_of(&sampler());
    assert!(svg.contains(">a &lt; b &amp; c<") && svg.contains("height  (×10⁻⁶)"));
    assert!(!svg.contains("NaN"));
}

#[test]
fn a_png_shows_the_colours_of_its_series() {
    let bytes = sampler().render(ImageFormat::Png).unwrap();
    let image = resvg::tiny_skia::Pixmap::decode_png(&bytes).unwrap();
    let shows = |colour: Colour| image.data().chunks(4).any(|pixel| pixel[..3] == colour.0);
    assert!(shows(Colour::BLUE) && shows(Colour::RED) && !shows(Colour::NAVY));
    assert!(shows(Colour::ramp(0.0)) && shows(Colour::ramp(1.0)));
}

#[test]
fn panels_full_of_points_stay_under_two_megabytes() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut cloud = || Series::new(Shape::Dots, (0..150_000).map(|_| (rng.f64(), rng.f64())));
    let panel =
        Panel::new(Axis::new("x"), Axis::new("y")).with([cloud().size(1.0), cloud().size(1.0)]);
    assert!((500_000..2_000_000).contains(&svg_of(&Figure::in_pairs(vec![panel; 2], 380.0)).len()));
}

#[test]
fn the_colours_differ_in_lightness_for_every_reader() {
    // The weights of red, green and blue in luminance: usual, and without the first or the second
    // kind of cone (Viénot, Brettel and Mollon's model).
    let usual = [0.2126, 0.7152, 0.0722];
    for weights in [usual, [0.105, 0.823, 0.072], [0.27, 0.658, 0.072]] {
        let lightness = |index| {
            let linear = |part: u8| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4);
            let parts = Colour::nth(index).0.map(linear).into_iter().zip(weights);
            let luminance: f64 = parts.map(|(part, weight)| part * weight).sum();
            116.0 * luminance.cbrt() - 16.0
        };
        let mut all: Vec<f64> = (0..Colour::DISTINCT).map(lightness).collect();
        all.sort_by(f64::total_cmp);
        assert!(all.array_windows().all(|[a, b]| b - a > 6.0), "{all:?}");
    }
}

#[test]
fn a_size_is_kept_in_any_unit() {
    let (game, mut options) = ("wythoff".parse().unwrap(), Options::default());
    for size in "5x4in|12.7 x 10.16 CM|127mm×288pt|480pxx384px|480,384".split('|') {
        (options.size, options.columns) = (Some(size.parse().unwrap()), Some(50));
        let svg = svg_of(&draw(Subject::Game(&game), &options, &crate::Control::new()).unwrap());
        assert!(svg.contains(r#"width="480.00" height="384.00""#), "{size}");
    }
    for size in ["12x8", "nanx9cm", "9cm", "x"] {
        assert!(size.parse::<Size>().is_err(), "{size}");
    }
}
