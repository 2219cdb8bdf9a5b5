//! Draws a marble knot in each variant of its shader with wgpu, and saves a PNG.
//!
//! With the feature `window` it shows the knots turning instead, and reloads shaders as they are
//! edited. Built for the web, it shows the picture on `index.html`.

mod knot;
mod renderer;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(feature = "window")]
mod window;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[cfg(target_family = "wasm")]
fn main() {
    wasm_bindgen_futures::spawn_local(web::show());
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<()> {
    use renderer::{HEIGHT, Renderer, WIDTH};

    let renderer = pollster::block_on(Renderer::new())?;
    let path = std::env::args().nth(1);
    #[cfg(feature = "window")]
    if path.is_none() {
        return window::show(renderer);
    }
    let path = path.unwrap_or_else(|| "knots.png".to_owned());
    let pixels = pollster::block_on(renderer.draw(0.0))?;
    let mut png = png::Encoder::new(std::fs::File::create(&path)?, WIDTH, HEIGHT);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&pixels)?;
    println!("wrote {path}");
    Ok(())
}
