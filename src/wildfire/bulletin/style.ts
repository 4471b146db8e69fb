import { Html } from './html.ts';

/** On a phone each row becomes a card. In print the warnings keep a border, as backgrounds are usually left out. */
export const STYLE = new Html(`
*{box-sizing:border-box}
body{font:16px/1.45 system-ui,sans-serif;color:#1c1c1e;background:#fff;max-width:62rem;margin:0 auto;padding:1rem;overflow-wrap:anywhere}
h1{font-size:1.6rem;line-height:1.2;margin:.6rem 0 .3rem}
h2{font-size:1.2rem;margin:1.8rem 0 .5rem;break-after:avoid}
p,ul{margin:.5rem 0}
ul{padding-left:1.2rem}
a{color:#0a4a9e}
.stamp,.fault{font-weight:700;padding:.5rem .8rem;border:2px solid}
.stamp{background:#ffd43b;border-color:#8a6d00}
.fault{background:#fde8e6;color:#7a1010}
.quiet{color:#4a4a4f;font-size:.9em}
caption{text-align:left;margin-bottom:.4rem}
th:first-child{width:9em}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}
th,td{text-align:left;vertical-align:top;padding:.35rem .6rem;border-bottom:1px solid #d0d0d4}
thead th{border-bottom:2px solid #1c1c1e;white-space:nowrap}
tr{break-inside:avoid}
caption{break-after:avoid}
td:nth-child(3){white-space:nowrap}
tr.on td{background:#fff4cc}
tr.on td:nth-child(-n+3){font-weight:700}
nav a{display:inline-block;margin:0 .8rem .3rem 0}
figure{margin:1rem 0;break-inside:avoid}
figcaption{font-weight:700;margin-bottom:.3rem}
img{display:block;width:100%;max-width:44rem;height:auto;border:1px solid #d0d0d4}
@media screen and (max-width:40rem){
thead{display:none}
tr{display:block;padding:.45rem .5rem;border-bottom:1px solid #d0d0d4}
tr.on{background:#fff4cc}
td{display:inline;padding:0 .5rem 0 0;border:0}
td:nth-child(3){white-space:normal}
td:nth-child(2){font-weight:600}
td:last-child{display:block;color:#4a4a4f;font-size:.9em}
td:first-child:not(:empty)::before{content:"mi "}
}
@media print{
body{font-size:9pt;max-width:none;padding:0}
nav{display:none}
th,td{padding:.15rem .4rem}
img{width:11.7cm}
figure{margin:.4rem 0}
a{color:inherit}
}
`);
