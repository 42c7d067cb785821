//! Lets macOS leave Python's symbols for the interpreter to provide.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
