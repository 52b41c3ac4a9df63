//! PNG and PDF from SVG.

use std::fmt::Display;

use pdf_writer::{Content, Name, Pdf, Rect, Ref};
use resvg::{tiny_skia, usvg};

use super::PIXELS_AN_INCH;
use crate::{Error, Result};

const DOTS_AN_INCH: f64 = 300.0;
const POINTS_AN_INCH: f64 = 72.0;
const METRES_AN_INCH: f64 = 0.0254;

fn failed(cause: impl Display) -> Error {
    Error::bug(format!("the picture cannot be converted: {cause}"))
}

fn parse(svg: &str) -> Result<usvg::Tree> {
    let mut options = usvg::Options::default();
    let font = dejavu::sans::regular().to_vec();
    options.fontdb_mut().load_font_data(font);
    usvg::Tree::from_str(svg, &options).map_err(failed)
}

pub(super) fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let scale = (DOTS_AN_INCH / PIXELS_AN_INCH) as f32;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|it| (it * scale) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed("no size"))?;
    let enlarged = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, enlarged, &mut pixels.as_mut());

    // The background is opaque, so the colours are not changed by their alpha.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let dots = (DOTS_AN_INCH / METRES_AN_INCH).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(pixels.data()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(file)
}

/// The page is made here, since pdflatex warns of svg2pdf's own: of its version, and of its
/// transparency group when two figures share a page.
pub(super) fn pdf(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let (objects, drawing) = svg2pdf::to_chunk(&tree, Default::default()).map_err(failed)?;
    let last = objects.refs().max().unwrap_or(drawing).get();
    let [catalog, pages, page, contents] = [1, 2, 3, 4].map(|it| Ref::new(last + it));
    let scale = (POINTS_AN_INCH / PIXELS_AN_INCH) as f32;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|it| scale * it);
    let name = Name(b"Figure");

    let mut pdf = Pdf::new();
    pdf.set_version(1, 5);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let bounds = Rect::new(0.0, 0.0, width, height);
    pdf.page(page)
        .parent(pages)
        .media_box(bounds)
        .contents(contents)
        .resources()
        .x_objects()
        .pair(name, drawing);
    let mut content = Content::new();
    content.transform([width, 0.0, 0.0, height, 0.0, 0.0]);
    content.x_object(name);
    pdf.stream(contents, &content.finish());
    pdf.extend(&objects);
    Ok(pdf.finish())
}
