import { Html } from './html.ts';

/** In print, warnings keep a border, as backgrounds are usually left out, and collapsed sections are opened. */
export const STYLE = new Html(`
*{box-sizing:border-box}
body{font:16px/1.45 system-ui,sans-serif;color:#1c1c1e;background:#fff;max-width:46rem;margin:0 auto;padding:.5rem 1rem 1rem;overflow-wrap:anywhere}
h1{font-size:1.45rem;line-height:1.2;margin:.6rem 0 .3rem}
h2{font-size:1.2rem;margin:1.4rem 0 .5rem;break-after:avoid}
h3{font-size:1rem;line-height:1.3;margin:0}
p,ul{margin:.5rem 0}
ul:empty{display:none}
ul{padding-left:1.2rem}
li{margin:.3rem 0}
a{color:#0a4a9e}
.stamp,.fault{font-weight:700;padding:.4rem .7rem;border:2px solid}
.stamp{font-size:.9em;background:#ffd43b;border-color:#8a6d00}
.fault{background:#fde8e6;color:#7a1010}
.range{white-space:nowrap}
.quiet{color:#4a4a4f;font-size:.9em}
article{margin:.5rem 0;padding:.5rem .7rem;background:#f5f5f7;border-left:.35rem solid #8e8e93;break-inside:avoid}
article.grave{background:#fff4cc;border-color:#b3261e}
article p,blockquote{margin:.25rem 0 0}
blockquote{font-size:.95em}
:target{outline:2px solid #0a4a9e}
aside{margin:1rem 0;padding:.1rem .8rem;border:1px solid #8e8e93}
details{margin:1rem 0}
summary{font-weight:700;padding:.5rem 0;cursor:pointer}
nav a{display:block;padding:.3rem 0}
figure{margin:1rem 0;break-inside:avoid}
figcaption{font-weight:700;margin-bottom:.3rem}
img{display:block;width:100%;height:auto;border:1px solid #d0d0d4}
@media print{
body{font-size:9pt;max-width:none;padding:0}
nav{display:none}
::details-content{content-visibility:visible}
img{width:11.7cm}
figure{margin:.4rem 0}
a{color:inherit}
}
`);
