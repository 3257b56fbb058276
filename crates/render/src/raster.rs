//! SVG to PNG, with a font of our own, so that the machine needs none.

use png::{ColorType, Compression, Encoder, EncodingError};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, ImageHrefResolver, Options, Resolvers, Tree};

#[derive(Debug, thiserror::Error)]
#[error("the picture cannot be drawn: {0}")]
pub struct RasterError(String);

struct OneFont;

impl FontResolver for OneFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::bold(), 0))
    }
}

/// For the pictures that this crate draws.
pub fn png(svg: &str) -> Result<Vec<u8>, RasterError> {
    let failed = |cause: &dyn ToString| RasterError(cause.to_string());
    // The default would read local files.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = Resolvers { image_href, font: &OneFont };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|cause| failed(&cause))?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    encode(pixels).map_err(|cause| failed(&cause))
}

/// The rasteriser's own encoder compresses harder, which takes a third of the whole time.
fn encode(pixels: Pixmap) -> Result<Vec<u8>, EncodingError> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.take_demultiplied())?;
    writer.finish()?;
    Ok(file)
}
