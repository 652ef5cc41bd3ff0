//! The map on which rows of units and pieces of terrain are dragged.

use std::rc::Rc;

use sandtable_scenario::{Feature, Field, Setup, Stand};
use web_sys::Element;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::map::{ScaledMap, px};
use crate::browser::{use_still_under_touch, use_width};
use crate::state::{Action, Draft, Shared};
use crate::view::{Act, sends};

/// A press that moves less than this many pixels only chooses.
const SLOP: i32 = 4;

/// Two of a row's cells, which a drag changes: its place, or its size.
#[derive(Clone, PartialEq)]
struct Grip {
    row: String,
    cells: [Cell; 2],
    /// How much they change for each unit of length dragged.
    gearing: f64,
    /// Units may be drawn away from the place in their cells, so the reducer moves them.
    has_units: bool,
}

#[derive(Clone, PartialEq)]
struct Cell {
    key: String,
    /// As it is drawn on the map, and as it has been set since.
    drawn: f64,
    now: f64,
    bounds: (f64, f64),
}

#[derive(Clone, PartialEq)]
struct Drag {
    grip: Grip,
    from: (i32, i32),
    /// How far right and up, in units of length.
    by: Option<[f64; 2]>,
}

impl Grip {
    fn new(
        setup: &Setup,
        draft: &Draft,
        row: &str,
        columns: [&str; 2],
        gearing: f64,
    ) -> Option<Self> {
        let cell = |field: &Field| {
            let drawn = field.value.number()?;
            let now = draft.value(field).and_then(|value| value.number()).unwrap_or(drawn);
            Some(Cell { key: field.key.clone(), drawn, now, bounds: field.kind.bounds()? })
        };
        let [first, second] = columns.map(|column| cell(setup.field(&format!("{row}.{column}"))?));
        Some(Self { row: row.to_owned(), cells: [first?, second?], gearing, has_units: false })
    }

    /// A drag ends on a whole number, and at the edge if it is taken past it.
    fn moved(&self, by: [f64; 2]) -> [f64; 2] {
        std::array::from_fn(|at| {
            let Cell { now, bounds: (least, most), .. } = self.cells[at];
            (now + by[at] * self.gearing).round().clamp(least, most)
        })
    }

    fn place(&self, by: [f64; 2]) -> Action {
        if self.has_units {
            return Action::MoveRow(self.row.clone(), by.map(f64::round));
        }
        let changed = self.cells.iter().zip(self.moved(by)).zip(by).filter(|(_, by)| *by != 0.0);
        Action::Place(changed.map(|((cell, to), _)| (cell.key.clone(), to)).collect())
    }

    /// How far its cells are from the map's, so that it follows the pointer until the map catches up.
    fn shift(&self, drag: Option<&Drag>) -> [f32; 2] {
        let by = drag
            .filter(|drag| drag.grip.cells[0].key == self.cells[0].key)
            .and_then(|drag| drag.by);
        if self.has_units {
            return by.unwrap_or_default().map(|by| by.round() as f32);
        }
        let now = by.map_or([self.cells[0].now, self.cells[1].now], |by| self.moved(by));
        std::array::from_fn(|at| (now[at] - self.cells[at].drawn) as f32)
    }
}

#[autoprops]
#[component]
pub(super) fn Deployment(
    setup: &Shared<Setup>,
    draft: &Rc<Draft>,
    /// The key of a row.
    chosen: &Option<String>,
    choose: &Callback<String>,
    act: &Act,
) -> Html {
    let (frame, drag) = (use_node_ref(), use_state_eq(|| None::<Drag>));
    let width = use_width(&frame);
    use_still_under_touch(&frame, ".grip");
    let Some(map) = &setup.map else { return html! {} };
    let table = ScaledMap::new(map, width);
    let dragged = move |drag: &Drag, event: &PointerEvent| {
        let (right, up) = (event.client_x() - drag.from.0, drag.from.1 - event.client_y());
        (drag.by.is_some() || right.abs().max(up.abs()) > SLOP).then_some([right, up])
    };
    let scale = f64::from(table.scale);
    let onpointermove = {
        let drag = drag.clone();
        move |event: PointerEvent| {
            if let Some(old) = &*drag {
                let by = dragged(old, &event).map(|by| by.map(|pixels| f64::from(pixels) / scale));
                drag.set(Some(Drag { by, ..old.clone() }));
            }
        }
    };
    let let_go = |keeps_it: bool| {
        let (drag, act) = (drag.clone(), act.clone());
        move |event: PointerEvent| {
            if let Some((old, by)) = drag
                .as_ref()
                .and_then(|old| Some((old, dragged(old, &event)?)))
                .filter(|_| keeps_it)
            {
                act.emit(old.grip.place(by.map(|pixels| f64::from(pixels) / scale)));
            }
            drag.set(None);
        }
    };
    let handle = |grip: Grip, label: String, content: Html| {
        let onpointerdown = {
            let (grip, drag, choose) = (grip.clone(), drag.setter(), choose.clone());
            move |event: PointerEvent| {
                if event.button() == 0 {
                    let _ = event
                        .target_unchecked_into::<Element>()
                        .set_pointer_capture(event.pointer_id());
                    choose.emit(grip.row.clone());
                    drag.set(Some(Drag {
                        grip: grip.clone(),
                        from: (event.client_x(), event.client_y()),
                        by: None,
                    }));
                }
            }
        };
        let (row, is_chosen) = (grip.row.clone(), chosen.as_ref() == Some(&grip.row));
        let data = grip.cells[0].key.clone();
        // The focus alone chooses nothing, or Tab would change the list on its way to it.
        let (choose, act) = (choose.clone(), act.clone());
        let onkeydown = move |event: KeyboardEvent| {
            let by = arrow(&event);
            if by.is_some() || ["Enter", " "].contains(&&*event.key()) {
                event.prevent_default();
                choose.emit(row.clone());
            }
            by.into_iter().for_each(|by| act.emit(grip.place(by)));
        };
        html! {
            <g
                class={classes!("grip", is_chosen.then_some("chosen"))}
                data-drags={data}
                tabindex="0"
                role="button"
                aria-label={label}
                {onpointerdown}
                {onkeydown}
            >
                { content }
            </g>
        }
    };
    let grip = |row: &str, columns, gearing| Grip::new(setup, draft, row, columns, gearing);
    let place = |grip: &Grip| {
        format!("{} across and {} up. Arrow keys move it.", grip.cells[0].now, grip.cells[1].now)
    };
    let feature = |feature: &Feature| {
        let (moves, sizes) =
            (grip(&feature.row, ["x", "y"], 1.0)?, grip(&feature.row, ["width", "depth"], 2.0)?);
        let ([right, up], [wider, deeper]) =
            (moves.shift(drag.as_ref()), sizes.shift(drag.as_ref()));
        let it = Feature {
            x: feature.x + right,
            y: feature.y + up,
            width: feature.width + wider,
            depth: feature.depth + deeper,
            ..feature.clone()
        };
        let (x, y) = table.point((
            (it.x + it.width / 2.0).min(map.width),
            (it.y + it.depth / 2.0).min(map.depth),
        ));
        let corner = html! { <circle class="corner" cx={px(x)} cy={px(y)} r="6" /> };
        let label = format!("{}, {}", it.name, place(&moves));
        let resize = (chosen.as_ref() == Some(&it.row)).then(|| {
            handle(sizes, format!("The size of {}. Arrow keys change it.", it.name), corner)
        });
        Some(
            html! { <g key={it.row.clone()}>{ handle(moves, label, table.feature(&it, it.holder)) }{ resize }</g> },
        )
    };
    let row = |stands: &[Stand]| {
        let (key, moves) =
            (&stands[0].row, Grip { has_units: true, ..grip(&stands[0].row, ["x", "y"], 1.0)? });
        let [right, up] = moves.shift(drag.as_ref()).map(|length| length * table.scale);
        let name = setup.field(&format!("{key}.name"))?.value.to_string();
        let unit = |stand: &Stand| {
            table.unit(stand, stand.pose, 0, classes!((stand.arrives > 1).then_some("late")))
        };
        let content = html! { <g transform={format!("translate({} {})", px(right), px(-up))}>{ for stands.iter().map(unit) }</g> };
        Some(
            html! { <g key={key.clone()}>{ handle(moves.clone(), format!("{name}, {}", place(&moves)), content) }</g> },
        )
    };
    let content = html! {
        <>
            <g>{ for map.features.iter().filter_map(feature) }</g>
            <g>{ for map.stands.chunk_by(|a, b| a.row == b.row).filter_map(row) }</g>
        </>
    };
    let name = chosen
        .as_ref()
        .and_then(|row| setup.field(&format!("{row}.name")))
        .map(|field| field.value.to_string());
    let split = chosen.clone().filter(|row| map.stands.iter().filter(|stand| stand.row == *row).count() > 1).map(|row| {
        html! { <button class="link" onclick={sends(act, move || Action::SplitRow(row.clone()))}>{ "Split, to move one by itself" }</button> }
    });
    html! {
        <div class="deployment">
            <p class="note chosen">{ name.map_or(html! { "Drag units and terrain, or type their places below." }, |name| html! { <><b>{ name }</b>{ split }</> }) }</p>
            <div ref={frame} {onpointermove} onpointerup={let_go(true)} onpointercancel={let_go(false)}>
                { table.frame("group", "The table", content) }
            </div>
            { table.legend("A flag marks an objective, and faint units come on later. A unit with no room takes the nearest free place.") }
        </div>
    }
}

/// How far right and up an arrow key moves. Shift goes five times as far.
fn arrow(event: &KeyboardEvent) -> Option<[f64; 2]> {
    let far = if event.shift_key() { 5.0 } else { 1.0 };
    Some(match event.key().as_str() {
        "ArrowRight" => [far, 0.0],
        "ArrowLeft" => [-far, 0.0],
        "ArrowUp" => [0.0, far],
        "ArrowDown" => [0.0, -far],
        _ => return None,
    })
}
