// The man page and the shell completions, written from the commands' tables.
#include "all_commands.hpp"
#include "output.hpp"

#include <ecmath/core/version.hpp>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <sstream>

namespace ecmath::tool::manual_command {
namespace {

using boost::algorithm::join;
using boost::algorithm::replace_all;

/// One line of text. The leading \& keeps a full stop or an apostrophe from starting a request.
std::string roff(std::string_view raw) {
    std::string text(raw);
    replace_all(text, "\\", "\\e");
    replace_all(text, "-", "\\-");
    replace_all(text, "^", "\\(ha");
    replace_all(text, "'", "\\(aq");
    replace_all(text, "\n", " ");
    return "\\&" + text;
}

std::string man_page() {
    std::ostringstream page;
    page << ".TH ECMATH 1 \"\" \"ecmath " << version << "\" \"User Commands\"\n.nh\n.ad l\n"
         << ".SH NAME\necmath \\- " << tool_summary << '\n'
         << ".SH SYNOPSIS\n.B ecmath\n.I COMMAND\n.RI [ OPTIONS ]\n"
         << ".SH DESCRIPTION\nResults go to standard output; progress and warnings go to standard "
            "error.\nThe number of threads and the back end never change a result.\n"
         << ".SH COMMANDS\n";
    for (const command& c : all_commands()) {
        page << ".SS ecmath " << c.name << '\n' << roff(c.summary) << '\n';
        for (const option& o : c.options) {
            const std::string letter = short_name(o).empty() ? "" : short_name(o) + ", ";
            page << ".TP\n\\fB" << roff(letter + o.name) << "\\fR";
            if (takes_value(o)) page << " \\fI" << roff(o.value_name) << "\\fR";
            page << '\n' << roff(full_help(o)) << '\n';
        }
        if (writes_x962(c)) page << ".PP\n" << roff(openssl_note) << '\n';
        if (c.examples.empty()) continue;
        page << ".PP\n.EX\n";
        for (const std::string& example : c.examples) page << roff(example) << '\n';
        page << ".EE\n";
    }
    page << ".SH EXIT STATUS\n" << roff(exit_statuses) << '\n';
    return page.str();
}

/// What may follow a command, other than an option's value.
std::vector<std::string> words_after(const command& c) {
    std::vector<std::string> words{"--help"};
    for (const option& o : c.options) {
        if (!is_positional(o)) words.push_back(o.name);
        if (is_positional(o)) words.insert(words.end(), o.choices.begin(), o.choices.end());
    }
    return words;
}

/// The branches of a shell `case` on "COMMAND PREVIOUS-WORD" that set `choices`. Where they leave
/// it empty, or nothing in it matches, the shell offers file names.
std::string case_branches() {
    std::ostringstream text;
    std::vector<std::string> names{"--help", "--version"};
    for (const command& c : all_commands()) {
        names.push_back(c.name);
        for (const option& o : c.options) {
            if (!takes_value(o)) continue;
            text << "    '" << c.name << ' ' << o.name << "'";
            if (!short_name(o).empty()) text << " | '" << c.name << ' ' << short_name(o) << "'";
            text << ") choices='" << join(o.choices, " ") << "' ;;\n";
        }
        text << "    '" << c.name << " '*) choices='" << join(words_after(c), " ") << "' ;;\n";
    }
    return "    first) choices='" + join(names, " ") + "' ;;\n" + text.str();
}

std::string bash_completion() {
    return R"sh(_ecmath() {
    local choices='' context="${COMP_WORDS[1]} $3"
    ((COMP_CWORD == 1)) && context=first
    case $context in
)sh" + case_branches() +
           R"sh(    esac
    read -r -d '' -a COMPREPLY < <(compgen -W "$choices" -- "$2") || true
}
complete -o default -F _ecmath ecmath
)sh";
}

std::string zsh_completion() {
    return R"sh(#compdef ecmath
local choices='' place="${words[2]} ${words[CURRENT - 1]}"
((CURRENT == 2)) && place=first
case $place in
)sh" + case_branches() +
           R"sh(esac
compadd -- ${=choices} || _files
)sh";
}

std::string fish_completion() {
    const auto quoted = [](std::string text) {
        replace_all(text, "\\", "\\\\");
        replace_all(text, "'", "\\'");
        return "'" + text + "'";
    };
    std::ostringstream text;
    for (const command& c : all_commands()) {
        text << "complete -c ecmath -f -n __fish_use_subcommand -a " << c.name << " -d "
             << quoted(c.summary) << '\n';
        for (const option& o : c.options) {
            text << "complete -c ecmath -n '__fish_seen_subcommand_from " << c.name << "'";
            if (!is_positional(o)) text << " -l " << o.name.substr(2);
            if (takes_value(o)) text << " -r";
            if (!o.choices.empty()) text << " -f -a " << quoted(join(o.choices, " "));
            text << " -d " << quoted(o.help) << '\n';
        }
    }
    return text.str();
}

command describe_manual() {
    return {"manual",
            "Print the man page",
            {},
            {"roff"},
            {"ecmath manual | man -l -"},
            [](const arguments& args) { return write_only_result(args, man_page()); }};
}

command describe_completion() {
    return {"completion",
            "Print a script that completes commands and options in a shell",
            {{"SHELL", "SHELL", "The shell", {"bash", "zsh", "fish"}}},
            {"text"},
            {"source <(ecmath completion bash)"},
            [](const arguments& args) {
                const std::string& shell = args.at("SHELL");
                return write_only_result(args, shell == "bash"  ? bash_completion()
                                               : shell == "zsh" ? zsh_completion()
                                                                : fish_completion());
            }};
}

const registration manual(describe_manual);
const registration completion(describe_completion);

}  // namespace
}  // namespace ecmath::tool::manual_command
