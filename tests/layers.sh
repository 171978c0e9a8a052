#!/bin/sh
# Includes point only down this list. The folders on one line do not include each other, except
# that the commands start the screen and the report. Run by lint.mk.
layers='cli
tui report
present
run
reliability optimize structure
space
model
log
study
table
numeric
base'

grep -rHn '^#include ".*\.h"' src include/levelset | awk -F'[:"]' -v layers="$layers" '
    # The folder that implements a public header, or that holds a private file.
    function folder(path, part) {
        sub(/^(src|include)\//, "", path)
        split(path, part, /[\/.]/)
        if (part[1] != "levelset") return part[1]
        return part[2] in home ? home[part[2]] : part[2]
    }
    BEGIN {
        for (i = split(layers, line, "\n"); i; i--)
            for (j = split(line[i], name, " "); j; j--) depth[name[j]] = i
        home["text"] = home["disk"] = "base"
        home["answer"] = home["verdicts"] = home["plan"] = "reliability"
        home["cost"] = "space"
        home["optimum"] = "optimize"
        home["evaluator"] = home["loop"] = "run"
    }
    {
        target = $1 ~ /^include/ ? "levelset/" $4 : $4
        from = folder($1)
        to = folder(target)
        front = depth[from] <= depth["present"]
        if (target == "levelset.h") fine = front
        else if (!depth[from] || !depth[to]) fine = 0 # give it a place above
        else if (target ~ /^levelset\//) fine = depth[to] >= depth[from]
        else if (from == "present" && to == "base") fine = 1 # for memory and sorting
        else fine = from == to || (depth[to] > depth[from] && (!front || depth[to] <= depth["present"]))
        if (!fine) print $1 ":" $2 ": " from " may not include " target
        wrong += !fine
    }
    END { exit wrong > 0 }'
