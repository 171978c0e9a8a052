#!/usr/bin/env bash
# check_install.sh PACKAGE: uses levelset as installed from the package, and from a clone of HEAD.
set -euo pipefail
package=$1
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The clone is built as a user would build it, with none of this make's settings.
unset MAKEFLAGS MAKELEVEL BUILD CFLAGS PREFIX LIBDIR DESTDIR

fail() {
    echo "FAIL  install: $*" >&2
    exit 1
}
pass() { echo "ok    install: $*"; }
# has TEXT PART
has() { [[ $1 == *"$2"* ]] || fail "'$2' is not in: ${1:0:2000}"; }

# The example is run by the line in its own comment.
run_example() {
    local prefix=$1 line
    cd "$(mktemp -d -p "$scratch")"
    cp -R "$prefix/share/doc/levelset/studies/adhesive/." .
    line=$(sed -n 's/^# *levelset run //p' study.yaml)
    # shellcheck disable=SC2086 # split into words on purpose
    "$prefix/bin/levelset" run --budget 15 $line >/dev/null 2>run.err || fail "$(<run.err)"
    "$prefix/bin/levelset" report study.yaml -o report.html 2>/dev/null
    has "$(<report.html)" "with 15 measurements"
    has "$(<report.html)" "<section id='heat'>"
    has "$(<"$prefix/share/doc/levelset/copyright")" "Frances Y. Kuo and Stephen Joe"
}

# In the folder of the example. Further arguments go to pkg-config.
use_library() {
    local prefix=$1 flags counts
    shift
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```c$/,/^```$/{/^```/!p}' "$prefix/share/doc/levelset/docs/library.md" >example.c
    eval "flags=($(pkg-config "$@" --cflags --libs levelset))"
    cc -std=c11 -Wall -Wextra -Werror example.c "${flags[@]}" -o example
    counts=$("$prefix/bin/levelset" status study.yaml --json |
        sed -n 's/.*"H": \([0-9]*\), "L": \([0-9]*\), "U": \([0-9]*\).*/H \1, L \2, U \3/p')
    has "$(./example study.yaml)" "${counts:?}"
    if command -v c++ >/dev/null; then
        printf '#include <levelset.h>\nint main() { lse_study_free(nullptr); }\n' >header.cc
        c++ -Wall -Wextra -Wpedantic -Werror header.cc "${flags[@]}" -o header
        ./header
    fi
    eval "flags=($(pkg-config "$@" --static --cflags --libs levelset))"
    cc example.c "${flags[@]/#-llevelset/-l:liblevelset.a}" -o example
    has "$(./example study.yaml)" "$counts"
}

# offers SHELL LINE: what Tab offers at the end of that line.
offers() {
    case $1 in
    bash) (
        # shellcheck disable=SC1091
        . "$share/bash-completion/completions/levelset"
        read -ra COMP_WORDS <<<"$2"
        [[ $2 != *' ' ]] || COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _levelset levelset "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
        echo "${COMPREPLY[*]}"
    ) ;;
    fish) HOME=$scratch fish --no-config -c "source $share/fish/vendor_completions.d/levelset.fish
        complete -C '$2'" ;;
    zsh) zsh -f "$checkout/tests/package/complete.zsh" "$share/zsh/vendor-completions" "$2" ;;
    esac
}

check_manual_and_completion() {
    local levelset=$1/bin/levelset share=$1/share page names name flag offered shell
    page=$(zcat "$share/man/man1/levelset.1.gz" | groff -man -ww -Tascii -P-cbou 2>groff.err)
    [[ ! -s groff.err ]] || fail "$(<groff.err)"
    names=$("$levelset" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    has "$names" report
    for name in $names; do
        has "$page" "levelset $name STUDY"
        offered=$(for shell in bash zsh fish; do offers $shell "levelset $name s.yaml --"; done)
        for flag in $("$levelset" "$name" --help | sed -n '/^Flags:/,$s/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'); do
            has "$page" "$flag"
            (($(grep -cw -- "$flag" <<<"$offered") >= 3)) || fail "a shell does not offer $name $flag"
        done
    done
    for shell in bash zsh fish; do
        has "$(offers $shell 'levelset rep')" report
        has "$(offers $shell 'levelset stud')" study.yaml
        has "$(offers $shell 'levelset report ')" study.yaml
        [[ $(offers $shell 'levelset report ') != *simulate* ]] || fail "$shell offers any file"
        has "$(offers $shell 'levelset report study.yaml -o rep')" report.html
        has "$(offers $shell 'levelset tell study.yaml study.m')" study.measurements.csv
        has "$(offers $shell 'levelset open study.yaml --theme ')" dark
    done
}

from_package() {
    local root=$scratch/root depends libdir
    dpkg-deb --extract "$package" "$root"
    depends=$(dpkg-deb --field "$package" Depends)
    for library in libc6 libcsv libexpat libjansson libncursesw libopenblas libutf8proc libxlsxwriter libyaml libzip zlib; do
        has "$depends" "$library"
    done
    has "$(zcat "$root/usr/share/doc/levelset/changelog.gz" | dpkg-parsechangelog -l - 2>&1)" \
        "Version: $(dpkg-deb --field "$package" Version)"
    run_example "$root/usr"
    pass "from the package, an example runs and is reported"
    libdir=$(dirname "$(find "$root" -name liblevelset.a)")
    PKG_CONFIG_PATH=$libdir/pkgconfig LD_LIBRARY_PATH=$libdir use_library "$root/usr" \
        --define-variable=prefix="$root/usr" --define-variable=libdir="$libdir"
    pass "from the package, the manual's C example runs"
    check_manual_and_completion "$root/usr"
    pass "the man page and three shells know every command and flag"
}

from_clone() {
    local clone=$scratch/clone prefix="$scratch/a prefix" left
    git clone -q "file://$checkout" "$clone"
    "$MAKE" -C "$clone" install PREFIX="$prefix" >"$scratch/make.out" 2>&1 || fail "$(<"$scratch/make.out")"
    "$MAKE" -C "$clone" install DESTDIR="$scratch/staged" >/dev/null
    has "$(<"$scratch/staged/usr/local/lib/pkgconfig/levelset.pc")" "prefix=/usr/local"
    mv "$clone" "$clone.away"
    run_example "$prefix"
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig use_library "$prefix"
    pass "from a clone, an example and the manual's C example run"

    "$MAKE" -C "$clone.away" clean uninstall PREFIX="$prefix" >/dev/null
    "$MAKE" -C "$clone.away" uninstall DESTDIR="$scratch/staged" >/dev/null
    left=$(find "$prefix" "$scratch/staged" ! -type d -o -name levelset)
    [[ -z $left ]] || fail "uninstall left $left"
    pass "uninstall leaves nothing"
}

from_package
from_clone
