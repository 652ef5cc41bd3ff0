//! Sandtable's page. It holds no rules: it draws what the ruleset's worker describes and answers.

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
