#!/bin/sh
# install.sh install|uninstall: puts each file in place or takes it away. Run by package.mk.
set -eu
umask 022
action=$1
stage=$BUILD/package
share=$PREFIX/share
doc=$share/doc/levelset

for folder in "$PREFIX" "$LIBDIR"; do
    case $folder in
    /*) ;;
    *)
        echo "'$folder' is not an absolute path. Try: make $action PREFIX=\"\$HOME/.local\"" >&2
        exit 2
        ;;
    esac
done

# Folders that others share are left, and so is one of ours that holds a user's file.
remove() {
    rm -f "$DESTDIR$1"
    folder=$(dirname "$1")
    while case ${folder#"$PREFIX"} in */levelset | */levelset/*) true ;; *) false ;; esac &&
        rmdir "$DESTDIR$folder" 2>/dev/null; do
        folder=$(dirname "$folder")
    done
}

# place PATH MODE COMMAND...: what the command prints becomes that file.
place() {
    path=$1 mode=$2
    shift 2
    if [ "$action" = uninstall ]; then
        remove "$path"
    else
        mkdir -p "$(dirname "$DESTDIR$path")"
        # A program that is running keeps its old file.
        rm -f "$DESTDIR$path"
        "$@" >"$DESTDIR$path"
        chmod "$mode" "$DESTDIR$path"
    fi
}

# point PATH TARGET: the same for a symbolic link.
point() {
    if [ "$action" = uninstall ]; then remove "$1"; else ln -sfn "$2" "$DESTDIR$1"; fi
}

pkg_config_file() {
    # The loader finds a library under /usr by itself.
    rpath=" -Wl,-rpath,\${libdir}"
    [ "$PREFIX" != /usr ] || rpath=
    cat <<END
prefix=$(printf %s "$PREFIX" | sed 's/ /\\ /g')
libdir=$(printf %s "$LIBDIR" | sed 's/ /\\ /g')

Name: levelset
Description: Find which designs are reliable in few measurements
Version: $VERSION
Cflags: -I\${prefix}/include
Libs: -L\${libdir}$rpath -llevelset
Libs.private: $STATIC_LIBS
END
}

place "$PREFIX/bin/levelset" 755 cat "$BUILD/levelset"
place "$share/man/man1/levelset.1" 644 cat "$stage/levelset.man"
place "$share/bash-completion/completions/levelset" 644 cat "$stage/levelset.bash"
place "$share/zsh/${ZSH_FOLDER:-site-functions}/_levelset" 644 cat "$stage/levelset.zsh"
place "$share/fish/vendor_completions.d/levelset.fish" 644 cat "$stage/levelset.fish"

for file in include/levelset.h include/levelset/*.h; do
    place "$PREFIX/$file" 644 cat "$file"
done
place "$LIBDIR/liblevelset.a" 644 cat "$BUILD/liblevelset.a"
place "$LIBDIR/$SONAME" 644 cat "$stage/$SONAME"
place "$LIBDIR/pkgconfig/levelset.pc" 644 pkg_config_file
point "$LIBDIR/liblevelset.so" "$SONAME"

place "$doc/copyright" 644 cat src/package/copyright
for file in README.md CHANGELOG.md docs/*.md docs/*/*.md docs/pictures/*.svg; do
    place "$doc/$file" 644 cat "$file"
done

# A log in studies/ holds the measurements of whoever tried an example there, and stays behind.
find studies ! -name '*.measurements.*' \( -name '*.yaml' -o -name '*.csv' -o -name '*.[ch]' \) |
    while read -r file; do place "$PREFIX/lib/levelset/$file" 644 cat "$file"; done
for file in studies/*/*.c; do
    place "$PREFIX/lib/levelset/${file%.c}" 755 cat "$BUILD/${file%.c}"
done
point "$doc/studies" ../../../lib/levelset/studies

case $action in
install) echo "Installed levelset $VERSION in $DESTDIR$PREFIX" ;;
uninstall) echo "Removed levelset from $DESTDIR$PREFIX" ;;
esac
