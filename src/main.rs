fn main() -> std::process::ExitCode {
    bootgate::command_line()
}
