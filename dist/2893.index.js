export const id=2893,ids=[2893],modules={42893:(($,e,n)=>{n.r(e),n.d(e,{renderInit:()=>r});var s=n(77204),l=n(82637);function r({files:m,next:E},t){const _=m.map(({path:d,action:o})=>`${t(o==="kept"?"dim":"green",o.padEnd(9))} ${(0,s.Ig)(d)}`),I=E.map((d,o)=>`${o+1}. ${(0,s.Ig)(d).replaceAll(`
`,`
   `)}`);return`${(0,l.om)(t("bold","Files"),[_])}

${(0,l.om)(t("bold","Left to do"),[I])}`}})};
