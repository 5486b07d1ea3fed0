"use strict";exports.id=6383,exports.ids=[6383,1397],exports.modules={61397:(function(y,P,c){c.d(P,{$:()=>D,W:()=>l});const f=200;function l(m,p,u){const _=m.filter(({items:$})=>$.length>0),g=_.map(({items:$})=>Buffer.byteLength($.join("")));let O=p-_.length*(f+Buffer.byteLength(u)),T="";for(const[$,{heading:j,items:s}]of _.entries()){const a=g.slice($+1).reduce((S,L)=>S+L,0),d=O/(_.length-$),r=D(s,Math.max(d,O-a));O-=Buffer.byteLength(r.join("")),j&&(T+=`
### ${j}
`),T+=r.join("");const M=s.length-r.length;M>0&&(T+=`
${M} more did not fit here, and ${M===1?"is":"are"} in the ${u}.
`)}return T}function D(m,p){const u=[];let _=0;for(const g of m){if(_+=Buffer.byteLength(g),_>p)break;u.push(g)}return u}}),75277:(function(y,P,c){c.d(P,{B:()=>O,J:()=>u});var f=c(77204),l=c(42979),D=c(61397),m=c(29130),p=c(91147);const u=9e5,_=20,g=`| Task | Units | Findings | Fixes | Model | Pull request |
| --- | --- | --- | --- | --- | --- |
`;function O({result:s,tasks:a},d="There was nothing to do."){let r=`## ai-tasks

`;a.length>0?r+=g+a.map(T).join(""):s.ok&&(r+=`${d}
`),r+=s.problems.map(j).join("");const M=(u-Buffer.byteLength(r))/a.length;return r+a.map(S=>$(S,M)).join("")}function T({result:s,failed:a}){const{pullRequest:d}=s;return`| ${[`${a?"\u274C":"\u2705"} ${(0,f.CS)((0,m.Wy)(s))}`,(0,m.a2)(s),(0,m.lL)(s),(0,m.TP)(s),(0,f.CS)((0,m.Ki)(s)||(0,m.BC)(s.usage)),d?`[${d.number}](${(0,f.Cm)(d.url)})`:""].join(" | ")} |
`}function $({result:s,findings:a},d){const r=(0,f.CS)((0,m.Wy)(s)),{fixed:M,open:S}=(0,l.Xd)(a),L=(0,p.NE)(s.progress??[]),B=[{heading:`${r}: problems`,items:s.problems.slice(0,_).map(j)},{heading:`${r}: notes`,items:s.notes.slice(0,_).map(j)},{heading:`${r}: ${L.heading.toLowerCase()}`,items:L.items},{heading:`${r}: due`,items:(s.due??[]).map(({unit:R,reason:I})=>`- ${(0,f.aY)(R)}: ${I}
`)},{heading:`${r}: open findings`,items:(0,l.F$)(S,{})},{heading:`${r}: fixed findings`,items:(0,l.F$)(M,{})}];return(0,D.W)(B,d,"`result` output or the task's report")}function j(s){const[a="",...d]=s.split(`
`),r=[(0,f.CS)(a)];return d.length>0&&r.push(...(0,f.om)(d.slice(-30).join(`
`))),`
- ${r.join(`
  `)}
`}}),36383:(function(y,P,c){c.d(P,{R:()=>B,renderTests:()=>M});var f=c(41571),l=c(77204),D=c(61397),m=c(75277),p=c(29130),u=c(46627);const _=10,g={succeeded:{colour:"green",sign:"\u2713",emoji:"\u2705"},partial:{colour:"red",sign:"\u2717",emoji:"\u274C"},failed:{colour:"red",sign:"\u2717",emoji:"\u274C"},errored:{colour:"yellow",sign:"!",emoji:"\u26A0\uFE0F"},cancelled:{colour:"dim",sign:"-",emoji:"\u23F9\uFE0F"}},O=n=>n===null?"n/a":`${Number((n*100).toFixed(1))}%`,T={Cases:({cases:n})=>`${n.filter(({status:e})=>e==="succeeded").length} of ${n.length} succeeded`,Precision:({precision:n})=>O(n),Recall:({recall:n})=>O(n),Model:({usage:n})=>(0,p.BC)(n)};function $(n){const e=n.earlier?[n.earlier,n]:[n],o=[];for(const[i,h]of Object.entries(T)){const t=e.map(h);t.some(Boolean)&&o.push([i,...t])}return o}function j({status:n,runs:e,succeeded:o,flaky:i}){return e<=1?n:`${i?"flaky":n}, ${o} of ${(0,f.LS)(e,"run")} succeeded`}function s({earlier:n},{name:e}){return n?n.cases.find(o=>o.name===e)?.status??"not there":void 0}function a({problems:n,assertions:e}){const o=[...n,...e.filter(({status:i})=>i!=="succeeded").map(({name:i,status:h,score:t,passThreshold:E,reason:C})=>`${t===null?`Assertion ${h}`:`Scored ${t}, below ${E}`}: ${i}${C?` (${(0,f.ap)(C)})`:""}`)];return o.length>_?[...o.slice(0,_),`and ${o.length-_} more`]:o}const d="The earlier result does not hold this task.",r=(n,e)=>e(g[n].colour,g[n].sign);function M({tasks:n},e=u.j6){return n.map(o=>S(o,e)).join(`

`)}function S(n,e){const o=`${r(n.status,e)} ${e("bold",(0,l.Ig)((0,p.Wy)(n)))} ${e("dim",n.status)}`,i=n.earlier?[["","Earlier","Now"]]:[],h=(0,u.ed)([...i,...$(n)],(t,E,C)=>C===0||E<i.length?e("dim",t):t);return(0,u.fI)(o,[n.cases.flatMap((t,E)=>L(n,t,n.cases[E-1],e)),n.cases.length>0?h:[],n.earlier===null?[d]:[],n.problems.map(t=>`${e("red","Error:")} ${(0,l.Ig)(t)}`)])}function L(n,e,o,i){const{name:h,status:t,runs:E}=e,C=s(n,e),A=t==="succeeded"&&E===1?"":` ${i("dim",j(e))}`,b=C&&C!==t?` ${i("yellow",`(earlier: ${C})`)}`:"",W=a(e),U=t!=="failed"&&o&&W.join()===a(o).join()?[]:W.map(v=>(0,l.Ig)((0,f.ml)(v,1e3)).replace(/^/gm,"    "));return[`${r(t,i)} ${(0,l.Ig)(h)}${A}${b}`,...U]}function B({tasks:n}){const e=[`## ai-tasks test
`,...n.flatMap(R)],o=(0,D.$)(e,m.J);return o.length<e.length&&o.push("\nThe rest is in the `result` output.\n"),o.join("")}function R(n){const e=[`
### ${g[n.status].emoji} ${(0,l.CS)((0,p.Wy)(n))}: ${n.status}
`];for(const t of n.problems)e.push(`
${(0,l.CS)(t)}
`);if(n.earlier===null&&e.push(`
${d}
`),n.cases.length===0)return e;const o=n.earlier?["Earlier"]:[],i=$(n).map(t=>t.map(E=>(0,l.CS)(E))),h=n.cases.map(t=>[(0,l.CS)(t.name),...n.earlier?[s(n,t)??""]:[],`${g[t.status].emoji} ${j(t)}`,a(t).map(E=>(0,l.CS)(E,400)).join("<br>")]);return[...e,...I(["",...o,"Now"],i),...I(["Case",...o,"Result","Why"],h)]}function I(n,e){const o=i=>`| ${i.map(h=>h.replace(/(?<!\\)\|/g,"\\|")).join(" | ")} |
`;return[`
${o(n)}${o(n.map(()=>"---"))}`,...e.map(o)]}})};
