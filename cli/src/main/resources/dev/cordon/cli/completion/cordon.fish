# Completes cordon's commands, options and runs in fish.
function __cordon_complete
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    set -l option (string match -r -- '^--[^=]+(?==)' "$partial")
    set partial (string replace -r -- '^--[^=]+=' '' "$partial")
    set -l program (string replace -r -- '^~/' "$HOME/" $words[1])
    set -e words[1]
    set -l found ($program completion --words -- $words $option "$partial" 2>/dev/null)
    set -q found[1]; or set found (__fish_complete_path "$partial")
    set -q option[1]; and set found $option=$found
    string join \n -- $found
end

complete -c cordon -f -a '(__cordon_complete)'
