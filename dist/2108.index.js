export const id=2108,ids=[2108],modules={72108:((D,M,h)=>{h.d(M,{MU:()=>y,WK:()=>p,lc:()=>E,nq:()=>$,xL:()=>L});var f=h(41571),u=h(77204),d=h(35273),w=h(77652);const j=6e4;function L(e){return`<!-- ai-tasks:${e} -->`}function y(e){return e.startsWith("<!-- ai-tasks:")}function E(e){const[r,t]=[e.findings.filter(({fix:o})=>o),e.findings.filter(({fix:o})=>!o)],n=`${L(`report ${e.stamp}`)}
${x(e,r,t)}
`,i=`${B(r,t)}${k(e)}`,s=[(0,w.NE)(e.progress),{heading:`Needs a person (${t.length})`,items:(0,d.F$)(t,e)},{heading:`Fixed (${r.length})`,items:(0,d.F$)(r,e)}];return`${n}${p(s,j-Buffer.byteLength(n+i),$(e.reportUrl))}${i}`}function x({settings:e,sharded:r,takenBack:t,progress:n},i,s){const o=new Set(i.flatMap(({fix:g})=>g?.files??[])).size,a=[i.length>0&&`fixed ${(0,f.LS)(i.length,"finding")} in ${(0,f.LS)(o,"file")}`,t>0&&`takes back ${(0,f.LS)(t,"merged fix","merged fixes")} at a reviewer's request`,s.length>0&&`has ${(0,f.LS)(s.length,"finding that needs","findings that need")} a person`].filter(Boolean),c=n.length>0?`has ${(0,w.ji)(n)}`:"has nothing left to review here. Merge this to keep the record of what was judged and decided";return[`**${(0,u.CS)(e.title,200)}** ${a.join(", and ")||c}.`,i.length>0&&`Each fix is one commit. It ${e.verified?"passed `verify`, and ":""}was checked again before it was kept.`,r&&"Fixes from different shards were not verified together."].filter(Boolean).join(" ")}function B(e,r){const[t]=(0,d.g)(e.length>0?e:r);if(!t)return"";const n=(0,u.CS)(t.id),i=e.length>0?"Merge to accept the fixes":"Merge to put the findings on record",s=`- \`/redo ${n} your note\`: right finding, wrong fix. The next run tries again.
`;return`
### How to answer

${i}, or close to dismiss everything. Commits that you push here are kept. To answer one finding${e.length>0?" and take its fix back":""}, comment:

- \`/reject ${n} your reason\`: it is wrong, and never returns while that text stands.
- \`/dismiss ${n}\`: not now. It returns when its file next changes.
${e.length>0?s:""}
A file's path or \`all\` works in place of the id, and a comment on a line of the diff needs none.
`}function k({settings:e,findings:r,older:t,rejected:n,reportUrl:i}){const s=(0,d.sJ)(r,e.rules),o=["The files in `.ai-tasks/` are the task's memory, and need no review.",n>0&&`Merging records ${(0,f.LS)(n,"rejection")} there.`,t>0&&`${(0,f.LS)(t,"earlier finding is","earlier findings are")} still open.`,`See the ${$(i)}.`];return`${s&&`
<details><summary>What the rules mean</summary>

${s}
</details>
`}
${o.filter(Boolean).join(" ")}
`}function p(e,r,t){const n=e.filter(({items:a})=>a.length>0),i=n.map(({items:a})=>Buffer.byteLength(a.join("")));let s=r-n.length*(200+Buffer.byteLength(t));return n.map(({heading:a,items:c},g)=>{const v=i.slice(g+1).reduce((l,O)=>l+O,0),S=s-Math.max(s-v,s/(n.length-g)),m=[];for(const l of c){if(s-Buffer.byteLength(l)<S)break;s-=Buffer.byteLength(l),m.push(l)}const _=c.length-m.length;return`${a?`
### ${a}
`:""}${m.join("")}${_>0?`
${_} more did not fit here, and ${_===1?"is":"are"} in the ${t}.
`:""}`}).join("")}function $(e){return`[full report](${(0,u.j_)(e)})`}})};
