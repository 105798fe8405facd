//! The wheel, built and installed as the manual says.

use crate::manual::Section;
use crate::workshop::{assert_does_all_jobs, assert_does_the_main_job, use_python, workshop};

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn pip_installs_it_from_a_clone_and_without_rust_from_a_wheel() {
    let (mut sandbox, _turn) = workshop();
    use_python(&mut sandbox, "from-source");
    sandbox.run_in("source", &Section::FromSource.blocks("sh")[0]).succeeds();
    assert_does_the_main_job(&sandbox, "from-source/bin/crdfix");

    sandbox.run_in("source", &Section::BuildingWheel.script()).succeeds();
    sandbox.output("mv source/dist/*.whl . && rm -rf source");
    use_python(&mut sandbox, "from-wheel");
    sandbox.output(&format!("PATH=$PWD/from-wheel/bin PIP_NO_INDEX=1 {}", Section::Wheel.script()));
    assert_does_all_jobs(&sandbox.path("from-wheel/bin/crdfix"));
}
