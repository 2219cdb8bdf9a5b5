//! Draws a marble knot in each variant of its shader with wgpu, and saves a PNG.
//!
//! With the feature `window` it shows the knots turning instead, and reloads shaders as they are
//! edited.

mod knot;
mod renderer;
#[cfg(feature = "window")]
mod window;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use std::env;
use std::error::Error;
use std::fs::File;

use renderer::{HEIGHT, Renderer, WIDTH};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let renderer = pollster::block_on(Renderer::new())?;
    let path = env::args().nth(1);
    #[cfg(feature = "window")]
    if path.is_none() {
        return window::show(renderer);
    }
    let path = path.unwrap_or_else(|| "knots.png".to_owned());
    let mut png = png::Encoder::new(File::create(&path)?, WIDTH, HEIGHT);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&renderer.draw(0.0)?)?;
    println!("wrote {path}");
    Ok(())
}
