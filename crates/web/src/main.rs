//! Sandtable's page. It knows no ruleset: a worker describes each one to it as data.

mod app;
mod browser;
mod parts;
mod state;
mod view;

fn main() {
    if let Some(root) = browser::element("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
