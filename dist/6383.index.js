"use strict";exports.id=6383,exports.ids=[6383,1397],exports.modules={61397:(function(y,L,a){a.d(L,{$:()=>S,W:()=>d});const f=200;function d(m,p,u){const _=m.filter(({items:$})=>$.length>0),g=_.map(({items:$})=>Buffer.byteLength($.join("")));let O=p-_.length*(f+Buffer.byteLength(u)),T="";for(const[$,{heading:j,items:s}]of _.entries()){const l=g.slice($+1).reduce((P,D)=>P+D,0),r=O/(_.length-$),i=S(s,Math.max(r,O-l));O-=Buffer.byteLength(i.join("")),j&&(T+=`
### ${j}
`),T+=i.join("");const M=s.length-i.length;M>0&&(T+=`
${M} more did not fit here, and ${M===1?"is":"are"} in the ${u}.
`)}return T}function S(m,p){const u=[];let _=0;for(const g of m){if(_+=Buffer.byteLength(g),_>p)break;u.push(g)}return u}}),75277:(function(y,L,a){a.d(L,{B:()=>O,J:()=>u});var f=a(77204),d=a(42979),S=a(61397),m=a(29130),p=a(91147);const u=9e5,_=20,g=`| Task | Units | Findings | Fixes | Model | Pull request |
| --- | --- | --- | --- | --- | --- |
`;function O({result:s,tasks:l}){let r=`## ai-tasks

`;l.length>0?r+=g+l.map(T).join(""):s.ok&&(r+=`There was nothing to do.
`),r+=s.problems.map(j).join("");const i=(u-Buffer.byteLength(r))/l.length;return r+l.map(M=>$(M,i)).join("")}function T({result:s,failed:l}){const{pullRequest:r}=s;return`| ${[`${l?"\u274C":"\u2705"} ${(0,f.CS)((0,m.Wy)(s))}`,(0,m.a2)(s),(0,m.lL)(s),(0,m.TP)(s),(0,f.CS)((0,m.Ki)(s)||(0,m.BC)(s.usage)),r?`[${r.number}](${(0,f.Cm)(r.url)})`:""].join(" | ")} |
`}function $({result:s,findings:l},r){const i=(0,f.CS)((0,m.Wy)(s)),{fixed:M,open:P}=(0,d.Xd)(l),D=(0,p.NE)(s.progress??[]),B=[{heading:`${i}: problems`,items:s.problems.slice(0,_).map(j)},{heading:`${i}: notes`,items:s.notes.slice(0,_).map(j)},{heading:`${i}: ${D.heading.toLowerCase()}`,items:D.items},{heading:`${i}: due`,items:(s.due??[]).map(({unit:R,reason:I})=>`- ${(0,f.aY)(R)}: ${I}
`)},{heading:`${i}: open findings`,items:(0,d.F$)(P,{})},{heading:`${i}: fixed findings`,items:(0,d.F$)(M,{})}];return(0,S.W)(B,r,"`result` output or the task's report")}function j(s){const[l="",...r]=s.split(`
`),i=[(0,f.CS)(l)];return r.length>0&&i.push(...(0,f.om)(r.slice(-30).join(`
`))),`
- ${i.join(`
  `)}
`}}),36383:(function(y,L,a){a.d(L,{R:()=>B,renderTests:()=>M});var f=a(41571),d=a(77204),S=a(61397),m=a(75277),p=a(29130),u=a(46627);const _=10,g={succeeded:{colour:"green",sign:"\u2713",emoji:"\u2705"},partial:{colour:"red",sign:"\u2717",emoji:"\u274C"},failed:{colour:"red",sign:"\u2717",emoji:"\u274C"},errored:{colour:"yellow",sign:"!",emoji:"\u26A0\uFE0F"},cancelled:{colour:"dim",sign:"-",emoji:"\u23F9\uFE0F"}},O=n=>n===null?"n/a":`${Number((n*100).toFixed(1))}%`,T={Cases:({cases:n})=>`${n.filter(({status:e})=>e==="succeeded").length} of ${n.length} succeeded`,Precision:({precision:n})=>O(n),Recall:({recall:n})=>O(n),Model:({usage:n})=>(0,p.BC)(n)};function $(n){const e=n.earlier?[n.earlier,n]:[n],o=[];for(const[c,h]of Object.entries(T)){const t=e.map(h);t.some(Boolean)&&o.push([c,...t])}return o}function j({status:n,runs:e,succeeded:o,flaky:c}){return e<=1?n:`${c?"flaky":n}, ${o} of ${(0,f.LS)(e,"run")} succeeded`}function s({earlier:n},{name:e}){return n?n.cases.find(o=>o.name===e)?.status??"not there":void 0}function l({problems:n,assertions:e}){const o=[...n,...e.filter(({status:c})=>c!=="succeeded").map(({name:c,status:h,score:t,passThreshold:E,reason:C})=>`${t===null?`Assertion ${h}`:`Scored ${t}, below ${E}`}: ${c}${C?` (${(0,f.ap)(C)})`:""}`)];return o.length>_?[...o.slice(0,_),`and ${o.length-_} more`]:o}const r="The earlier result does not hold this task.",i=(n,e)=>e(g[n].colour,g[n].sign);function M({tasks:n},e=u.j6){return n.map(o=>P(o,e)).join(`

`)}function P(n,e){const o=`${i(n.status,e)} ${e("bold",(0,d.Ig)((0,p.Wy)(n)))} ${e("dim",n.status)}`,c=n.earlier?[["","Earlier","Now"]]:[],h=(0,u.ed)([...c,...$(n)],(t,E,C)=>C===0||E<c.length?e("dim",t):t);return(0,u.fI)(o,[n.cases.flatMap((t,E)=>D(n,t,n.cases[E-1],e)),n.cases.length>0?h:[],n.earlier===null?[r]:[],n.problems.map(t=>`${e("red","Error:")} ${(0,d.Ig)(t)}`)])}function D(n,e,o,c){const{name:h,status:t,runs:E}=e,C=s(n,e),A=t==="succeeded"&&E===1?"":` ${c("dim",j(e))}`,b=C&&C!==t?` ${c("yellow",`(earlier: ${C})`)}`:"",W=l(e),U=t!=="failed"&&o&&W.join()===l(o).join()?[]:W.map(v=>(0,d.Ig)((0,f.ml)(v,1e3)).replace(/^/gm,"    "));return[`${i(t,c)} ${(0,d.Ig)(h)}${A}${b}`,...U]}function B({tasks:n}){const e=[`## ai-tasks test
`,...n.flatMap(R)],o=(0,S.$)(e,m.J);return o.length<e.length&&o.push("\nThe rest is in the `result` output.\n"),o.join("")}function R(n){const e=[`
### ${g[n.status].emoji} ${(0,d.CS)((0,p.Wy)(n))}: ${n.status}
`];for(const t of n.problems)e.push(`
${(0,d.CS)(t)}
`);if(n.earlier===null&&e.push(`
${r}
`),n.cases.length===0)return e;const o=n.earlier?["Earlier"]:[],c=$(n).map(t=>t.map(E=>(0,d.CS)(E))),h=n.cases.map(t=>[(0,d.CS)(t.name),...n.earlier?[s(n,t)??""]:[],`${g[t.status].emoji} ${j(t)}`,l(t).map(E=>(0,d.CS)(E,400)).join("<br>")]);return[...e,...I(["",...o,"Now"],c),...I(["Case",...o,"Result","Why"],h)]}function I(n,e){const o=c=>`| ${c.map(h=>h.replace(/(?<!\\)\|/g,"\\|")).join(" | ")} |
`;return[`
${o(n)}${o(n.map(()=>"---"))}`,...e.map(o)]}})};
