//! Shows the picture on a page, or else why it cannot be drawn.

use web_sys::wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, Document, HtmlCanvasElement, ImageData};

use crate::renderer::{HEIGHT, Renderer, WIDTH};

pub async fn show() {
    let page = web_sys::window().and_then(|window| window.document());
    let page = page.expect("this runs on a page");
    let pixels = async { Renderer::new().await?.draw(0.0).await };
    let shown = match pixels.await {
        Ok(pixels) => add_picture(&page, &pixels).map_err(|error| format!("{error:?}")),
        Err(error) => Err(error.to_string()),
    };
    if let (Err(problem), Some(body)) = (shown, page.body()) {
        body.set_inner_text(&problem);
    }
}

fn add_picture(page: &Document, pixels: &[u8]) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = page.create_element("canvas")?.dyn_into()?;
    canvas.set_width(WIDTH);
    canvas.set_height(HEIGHT);
    let context = canvas
        .get_context("2d")?
        .ok_or("the canvas has no context")?;
    let picture = ImageData::new_with_u8_clamped_array(Clamped(pixels), WIDTH)?;
    (context.dyn_into::<CanvasRenderingContext2d>()?).put_image_data(&picture, 0.0, 0.0)?;
    page.body()
        .ok_or("the page has no body")?
        .append_child(&canvas)?;
    Ok(())
}
