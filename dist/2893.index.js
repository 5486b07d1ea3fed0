"use strict";exports.id=2893,exports.ids=[2893],exports.modules={42893:(function(E,m,l){l.d(m,{renderInit:()=>$});var s=l(77204),p=l(46627);const _=9,I={passed:"green",failed:"red","left out":"yellow","not tried":"yellow"};function $({files:a,commands:d,next:c},n){const o=a.map(({path:e,action:t})=>`${n(t==="kept"?"dim":"green",t.padEnd(_))} ${(0,s.Ig)(e)}`),i=d.map(e=>g(e,n)),r=c.map((e,t)=>`${t+1}. ${(0,s.Ig)(e).replaceAll(`
`,`
   `)}`);return Object.entries({Files:o,"The tasks' commands":i,"Left to do":r}).filter(([,e])=>e.length>0).map(([e,t])=>(0,p.fI)(n("bold",e),[t])).join(`

`)}function g({tasks:a,outcome:d,what:c,output:n},o){const r=`${o(I[d],d.padEnd(_))} ${(0,s.Ig)(c)} ${o("dim",`(${(0,s.Ig)(a.join(", "))})`)}`;return n?`${r}
${(0,s.Ig)(n).replace(/^(?=.)/gm," ".repeat(_+1))}`:r}})};
