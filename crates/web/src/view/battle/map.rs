//! Draws the table, its terrain and its units, in pixels.

use sandtable_charts::Ink;
use sandtable_scenario::{Feature, Map, Pose, Side, Stand, Symbol};
use sandtable_words::number;
use yew::prelude::*;

const TALLEST: f32 = 520.0;

const SYMBOLS: [(Symbol, &str); 6] = [
    (Symbol::Foot, "Infantry"),
    (Symbol::Skirmishers, "Skirmishers"),
    (Symbol::Horse, "Cavalry"),
    (Symbol::Guns, "Guns"),
    (Symbol::Rockets, "Rockets"),
    (Symbol::General, "General"),
];

/// A map at the size that it is drawn.
#[derive(Clone, Copy)]
pub(super) struct ScaledMap<'a> {
    pub(super) map: &'a Map,
    /// Pixels to a unit of length.
    pub(super) scale: f32,
}

impl<'a> ScaledMap<'a> {
    pub(super) fn new(map: &'a Map, width: u32) -> Self {
        Self { map, scale: (width.max(1) as f32 / map.width).min(TALLEST / map.depth) }
    }

    pub(super) fn point(self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.scale, (self.map.depth - y) * self.scale)
    }

    /// `role` is `img` for a picture, and `group` where its parts can be used.
    pub(super) fn frame(self, role: &'static str, label: &str, content: Html) -> Html {
        let (width, height) = self.point((self.map.width, 0.0));
        html! {
            <svg class="table" {role} aria-label={label.to_owned()} width={px(width)} height={px(height)}>
                { content }
            </svg>
        }
    }

    /// An objective has a flag, in the colour of the side that holds it.
    pub(super) fn feature(self, feature: &Feature, holder: Option<Side>) -> Html {
        let (left, top) =
            self.point((feature.x - feature.width / 2.0, feature.y + feature.depth / 2.0));
        let (width, height) = (feature.width * self.scale, feature.depth * self.scale);
        let half_name = feature.label().chars().count() as f32 * 2.6;
        let past_the_flag = if feature.wanted_by.is_empty() { 0.0 } else { left + 13.0 };
        let name_at = (left + width / 2.0)
            .max(past_the_flag + half_name)
            .min(self.map.width * self.scale - half_name);
        let ink = holder.map_or(Ink::Faint, |side| Ink::of_side(Some(side)));
        html! {
            <g class={classes!("ground", feature.ground.key(), ink.name())}>
                <title>{ feature.label() }</title>
                <rect x={px(left)} y={px(top)} width={px(width)} height={px(height)} />
                if !feature.wanted_by.is_empty() {
                    <path class="flag" d={format!("M{} {}v-15l11 4-11 4", px(left + 1.0), px(top + 4.0))} />
                }
                <text x={px(name_at)} y={px((top - 4.0).max(10.0))}>{ feature.label() }</text>
            </g>
        }
    }

    pub(super) fn unit(self, stand: &Stand, pose: Pose, damage: u32, class: Classes) -> Html {
        let (x, y) = self.point((pose.x, pose.y));
        html! {
            <g class={classes!("piece", Ink::of_side(Some(stand.side)).name(), class)} style={format!("transform: translate({}px, {}px)", px(x), px(y))}>
                <title>{ &stand.name }</title>
                <g style={format!("transform: rotate({}deg)", px(pose.facing))}>
                    { counter(stand.symbol, stand.frontage * self.scale, stand.depth * self.scale) }
                </g>
                <path class="cross" d="M-4-4l8 8m0-8l-8 8" />
                if damage > 0 {
                    <g class="damage"><circle cx="8" cy="-8" r="6.5" /><text x="8" y="-4.5">{ damage }</text></g>
                }
            </g>
        }
    }

    /// A unit's name above it or below it, kept on the table.
    pub(super) fn name(self, stand: &Stand, pose: Pose, is_above: bool) -> Html {
        let ((x, y), (width, height)) =
            (self.point((pose.x, pose.y)), self.point((self.map.width, 0.0)));
        let (half, clear) =
            (stand.name.chars().count() as f32 * 3.2, stand.depth * self.scale + 6.0);
        let (x, y) =
            (x.min(width - half).max(half), if is_above { y - clear } else { y + clear + 8.0 });
        html! { <text class={classes!("name", Ink::of_side(Some(stand.side)).name())} x={px(x)} y={px(y.min(height - 4.0).max(12.0))}>{ &stand.name }</text> }
    }

    pub(super) fn legend(self, more: &str) -> Html {
        let map = self.map;
        let size = format!(
            "{} × {} {}. {more}",
            number(map.width.into()),
            number(map.depth.into()),
            map.unit
        );
        html! {
            <ul class="symbols">
                for (symbol, name) in SYMBOLS.into_iter().filter(|(it, _)| map.stands.iter().any(|stand| stand.symbol == *it)) {
                    <li>
                        <svg aria-hidden="true" width="24" height="12" viewBox="-12 -6 24 12"><g class="piece faint">{ counter(symbol, 22.0, 10.0) }</g></svg>
                        { name }
                    </li>
                }
                <li>{ size }</li>
            </ul>
        }
    }
}

/// A unit facing up, with the usual map sign for its arm and a heavy line for its front.
fn counter(symbol: Symbol, width: f32, depth: f32) -> Html {
    let (x, y) = (width / 2.0, depth / 2.0);
    let (small, round) = (y.min(x) * 0.45, |r: f32| format!("a{r} {r} 0 1 0 .01 0z"));
    let sign = match symbol {
        Symbol::General => return html! { <circle r={px(y.clamp(3.5, 5.5))} /> },
        Symbol::Foot => format!("M{} {}L{x} {y}M{} {y}L{x} {}", -x, -y, -x, -y),
        Symbol::Horse => format!("M{} {y}L{x} {}", -x, -y),
        Symbol::Skirmishers => [-0.55, 0.0, 0.55]
            .map(|at| format!("M{} {}{}", at * x, -small / 2.0, round(small / 2.0)))
            .concat(),
        Symbol::Guns => format!("M0 {}{}", -small, round(small)),
        Symbol::Rockets => format!("M0 {}L{small} {small}H{}z", -small, -small),
    };
    html! {
        <>
            <rect x={px(-x)} y={px(-y)} width={px(width)} height={px(depth)} />
            <path class="sign" d={sign} />
            <path class="front" d={format!("M{} {}H{}", px(-x), px(-y), px(x))} />
        </>
    }
}

pub(super) fn px(length: f32) -> String {
    format!("{length:.1}")
}
