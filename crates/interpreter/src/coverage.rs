//! Holds the random programs to the whole language: a new construct fails here until they have it.

#[expect(dead_code, unused_imports, reason = "only the programs' texts are needed here")]
#[path = "../tests/random/programs/mod.rs"]
mod programs;

use std::collections::BTreeSet;
use std::sync::Arc;

use sandtable_compiler::{Defaults, Mode, compile};
use sandtable_language::operations::{Builtin, Random};
use sandtable_language::syntax::{Comparison, Operator, Relation, Says, Shape, parse};
use sandtable_machine::Op;
use strum::VariantNames;

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned)
}

#[test]
fn the_random_programs_use_every_construct_function_and_instruction() {
    let mut generator = programs::Generator::new(1);
    let [mut written, mut parsed, mut ops, mut builtins, mut random] =
        [(); 5].map(|()| BTreeSet::new());
    for _ in 0..600 {
        let program = generator.program();
        if let Ok(script) = sandtable_language::read(&program.with_choices()) {
            written.extend(words(&script.source.text));
            parsed.extend(words(&format!("{:?}", parse(&script.source).statements)));
        }
        let Ok(script) = sandtable_language::read(&program.text).map(Arc::new) else { continue };
        generator.count(&program);
        written.extend(words(&program.text));
        parsed.extend(words(&format!("{:?}", parse(&script.source).statements)));
        let compiled = compile(&script, &Defaults::new(&script.checked).values, Mode::Batch);
        ops.extend(words(&format!("{:?}", compiled.ops)));
        builtins.extend(words(&format!("{:?}", compiled.applications)));
        random.extend(words(&format!("{:?}", compiled.stops)));
    }
    // The batch has instructions for these builtins.
    builtins.extend(ops.get("Length").cloned());
    builtins
        .extend((ops.contains("Push") && written.contains("append")).then(|| "Append".to_owned()));
    builtins.extend(
        (ops.contains("Push") && parsed.contains("Comprehension")).then(|| "Collect".to_owned()),
    );
    // Only a script with a mistake has this.
    parsed.insert("Broken".to_owned());
    // A battle is never solved, so it has its own tests, in the catalog.
    parsed.insert("Battle".to_owned());
    let syntax = [
        Says::VARIANTS,
        Shape::VARIANTS,
        Operator::VARIANTS,
        Relation::VARIANTS,
        Comparison::VARIANTS,
    ];
    let wanted = [
        ([&sandtable_language::FUNCTION_NAMES[..], &sandtable_language::METHODS].concat(), written),
        (syntax.concat(), parsed),
        (Op::VARIANTS.to_vec(), ops),
        (Builtin::VARIANTS.to_vec(), builtins),
        (Random::VARIANTS.to_vec(), random),
    ];
    for (mut names, met) in wanted {
        names.retain(|name| !met.contains(*name));
        assert_eq!(names, [""; 0], "no random program has these");
    }
}
