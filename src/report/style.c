/* The look of the page. Colours are from Okabe and Ito's palette for colour-blind readers. */
#include "report/report.h"

static void style_text(html *page) {
    html_put(
        page,
        "html{color-scheme:only light;print-color-adjust:exact;-webkit-print-color-adjust:exact}\n"
        "body{font:14px/1.5 system-ui,'Liberation Sans',sans-serif;color:#1c2126;background:#fff;"
        "max-width:800px;margin:40px auto;padding:0 20px;overflow-wrap:anywhere}\n"
        "h1{font-size:2em;line-height:1.2;margin:0}\n"
        "h2{font-size:1.35em;margin:1.8em 0 .5em;padding-bottom:.2em;"
        "border-bottom:1px solid #c5cbd1}\n"
        "h3,h4{font-size:1em;margin:1.2em 0 .3em}h4{font-weight:400;font-style:italic}\n"
        "p,ul{margin:.55em 0}ul{padding-left:1.2em}li{margin:.2em 0}a{color:#00609a}\n"
        "code{font-size:.92em;background:#eef0f2;padding:0 .25em;border-radius:3px}\n"
        "nav a{margin-right:.8em;white-space:nowrap;font-size:.9em;text-decoration:none}\n"
        ".aim{font-size:1.2em;margin:.2em 0}.muted{color:#59626b;font-size:.9em}\n"
        ".lead{font-size:1.45em;font-weight:600;line-height:1.3}\n"
        ".said{font-size:1.12em;margin:.35em 0}\n"
        ".warning{border-left:4px solid #d55e00;background:#fdf3ea;padding:.5em .8em}\n"
        ".pair,.counts{display:flex;gap:.2em 1.6em}.pair>*,.counts>*{flex:1}\n"
        ".pair{font-size:.93em;flex-wrap:wrap}.pair>*{min-width:16em}\n"
        ".counts{gap:.8em;margin:1em 0}.counts b{font-size:1.5em;margin-left:.2em;"
        "vertical-align:middle}\n"
        ".counts>div{border:1px solid #c5cbd1;border-radius:5px;padding:.25em .8em}\n"
        ".appendix{margin-top:2.2em;font-size:1.6em}\n"
        ".H,.U,.L{display:inline-block;width:1.6em;text-align:center;font-weight:700;"
        "border-radius:3px}\n"
        ".H{background:#0072b2;color:#fff}.U{background:#e3e6e9}.L{background:#fbd9bb}\n");
}

static void style_tables(html *page) {
    html_put(page, ".scroll{overflow-x:auto}.long{content-visibility:auto;contain-intrinsic-height:"
                   "auto 12000px}\n"
                   "table{border-collapse:collapse;width:100%%;margin:.6em 0;font-size:.88em;"
                   "line-height:1.35;font-variant-numeric:tabular-nums}\n"
                   "th,td{text-align:left;padding:.22em .55em;border-bottom:1px solid #e3e6e9;"
                   "overflow-wrap:break-word}\n"
                   "th{vertical-align:top;border-color:#8a929a;max-width:12em}"
                   "th small{display:block;font-weight:400;color:#59626b}\n"
                   ".n{text-align:right}td.n,.whole{white-space:nowrap}"
                   ".text{overflow-wrap:anywhere;min-width:6em}\n"
                   ".level+.level::before{content:'· ';color:#8a929a}\n"
                   ".facts "
                   "td{vertical-align:top}.strong{font-weight:600}.unused{color:#6b747d}.flag{"
                   "background:#fdf3ea}\n"
                   ".sign td{height:2.6em;vertical-align:bottom;border-color:#8a929a}"
                   ".sign td:first-child{width:8em}\n"
                   "td svg{display:block;width:120px;height:14px;overflow:visible}\n");
}

static void style_plots(html *page) {
    html_put(page,
             "figure{display:inline-block;vertical-align:top;margin:.6em 0}"
             "figure>svg{display:block;width:100%%;overflow:visible}\n"
             "figure.key{display:block;margin:0 auto}figcaption{font-weight:600;font-size:.9em}\n"
             "svg text{font-size:11px;fill:#39424a}svg .name{font-size:11.5px;fill:#1c2126}\n"
             "svg .mid{text-anchor:middle}svg .end{text-anchor:end}svg .light{fill:#fff}"
             "svg .deep{fill:#111}svg .bold{font-weight:700}svg .small{font-size:9.5px}\n"
             ".blue{color:#0072b2}.orange{color:#d55e00}.grey{color:#7d868f}.black{color:#111}\n"
             ".frame{fill:none;stroke:#8a929a}.grid{stroke:#e3e6e9}"
             ".grout{stroke:#fff;stroke-width:.8}.parting{stroke:#fff;stroke-width:4}\n"
             ".bars{text-align:center}.bars figure.key{display:inline-block}\n"
             ".dot,.diamond{fill:currentColor;stroke:#fff;stroke-width:1.2;paint-order:stroke}\n"
             ".ring{fill:#fff;stroke:currentColor;stroke-width:1.2}"
             ".shaded{stroke:#0006;stroke-width:.4}\n"
             ".cross,.line,.dashed{fill:none;stroke:currentColor;stroke-width:1.6;"
             "stroke-linejoin:round}\n"
             ".dashed{stroke-dasharray:5 3;stroke-width:1.2}\n"
             ".solid,.pale{fill:currentColor}.pale{fill-opacity:.3}\n"
             ".hatched{fill:url(#hatch)}.hatched.black{fill:url(#hatch-over)}\n"
             ".dotted{fill:url(#dots)}.dotted.black{fill:url(#dots-over)}\n"
             ".tiles{shape-rendering:crispEdges}.tiles path{vector-effect:non-scaling-stroke;"
             "stroke-linecap:square}\n"
             ".legend{list-style:none;margin:.1em 0;padding:0;text-align:center;font-size:.85em}\n"
             ".legend li{display:inline-block;margin:0 .6em}"
             ".legend svg{width:20px;height:13px;margin-right:.35em;vertical-align:-2px}\n");
}

void report_style(html *page) {
    html_put(page, "<style>\n");
    style_text(page);
    style_tables(page);
    style_plots(page);
    html_put(page,
             "@page{margin:16mm 15mm;@bottom-right{content:counter(page) ' / ' "
             "counter(pages);font:8pt sans-serif}}\n"
             "@media print{body{font-size:9.5pt;max-width:none;margin:0;padding:0}"
             "nav{display:none}.appendix{break-before:page;margin:0}h2{margin-top:1.1em}"
             "a{color:inherit;text-decoration:none}\n"
             ".scroll{overflow:visible}.long{content-visibility:visible}\n"
             "h2,h3,h4,h2+p,h3+p,.together{break-after:avoid}.legend,.key{break-before:avoid}\n"
             "section{orphans:1;widows:1}table{font-size:8pt}"
             "table:not(:has(tr:nth-child(13))){break-inside:avoid}\n"
             "p,ul,tr,figure,.together,.pair,.counts{break-inside:avoid}}\n</style>\n");
}

void report_patterns(html *page) {
    html_put(page,
             "<svg width='0' height='0' style='position:absolute' aria-hidden='true'><defs>\n"
             "<pattern id='hatch' width='6' height='6' patternUnits='userSpaceOnUse'>"
             "<path d='M0 0h6v6H0z' fill='#fde6d2'/>"
             "<path d='M-1 1l2-2M0 6l6-6M5 7l2-2' stroke='#eda671'/></pattern>\n"
             "<pattern id='dots' width='5' height='5' patternUnits='userSpaceOnUse'>"
             "<path d='M0 0h5v5H0z' fill='#eceef0'/>"
             "<circle cx='2.5' cy='2.5' r='.7' fill='#98a0a8'/></pattern>\n"
             "<pattern id='hatch-over' width='6' height='6' patternUnits='userSpaceOnUse'>"
             "<path d='M-1 1l2-2M0 6l6-6M5 7l2-2' stroke='#0003' stroke-width='.8'/></pattern>\n"
             "<pattern id='dots-over' width='5' height='5' patternUnits='userSpaceOnUse'>"
             "<circle cx='2.5' cy='2.5' r='.8' fill='#0006'/></pattern>\n"
             "</defs></svg>\n");
}
