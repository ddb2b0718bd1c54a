//! Runs the fuzz targets on their samples, which include all that `bin/fuzz` has found.

mod targets;

#[test]
fn each_target_holds_for_its_samples() {
    for target in targets::TARGETS {
        for sample in target.samples {
            println!("{}: {sample:?}", target.name);
            (target.check)(sample);
        }
    }
}
