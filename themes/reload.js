"use strict";(()=>{function L(e){return e.toLocaleString("en")}function d(e,t){return`${L(e)} ${t}${e===1?"":"s"}`}function l(e,t,...n){let o=document.createElement(e);for(let[r,C]of Object.entries(t))o.setAttribute(r,C);return o.append(...n),o}function i(e){let t;return()=>t??=e()}var I=`
  position: fixed;
  z-index: 99;
  inset: auto 1rem 1rem;
  max-height: 60vh;
  margin: 0;
  padding: 1rem 1.25rem;
  overflow: auto;
  border-left: 4px solid #ff6b60;
  border-radius: 8px;
  background: #1f1315;
  color: #ffe3e0;
  font: 0.875rem/1.6 ui-monospace, monospace;
  white-space: pre-wrap;
  box-shadow: 0 8px 40px #0006;
`,p=`
  position: fixed;
  z-index: 98;
  inset: auto 1rem 1rem auto;
  max-width: min(52rem, 100vw - 2rem);
  max-height: 60vh;
  padding: 0.35rem 0.85rem;
  overflow: auto;
  border-left: 4px solid #f0b866;
  border-radius: 8px;
  background: #241b0e;
  color: #ffe9c4;
  font: 0.8125rem/1.6 ui-monospace, monospace;
  box-shadow: 0 4px 20px #0004;
`,m=i(()=>s("pre",I,{id:".crdbook-error",role:"alert",tabindex:"0"})),R=i(()=>s("details",p,{id:".crdbook-warnings"})),u=i(()=>{let e=`${p} inset: auto auto 1rem 1rem;`,t=s("div",e,{id:".crdbook-stopped",role:"status"});return t.textContent="The preview has stopped. This page reloads when crdbook serve runs again.",t});function f(){u().isConnected||document.body.append(u())}function x(){u().remove()}function h(e){let t=m();t.isConnected&&t.textContent===e||(t.textContent=e,document.body.append(t))}function g(){m().remove()}function b(e,t){let n=R();if(n.isConnected)return;let o=s("summary","cursor: pointer");o.textContent=d(t,"warning");let r=s("div","margin: 0.5rem 0; white-space: pre-wrap");r.textContent=e.join(`

`),n.append(o,r),document.body.append(n)}function s(e,t,n={}){let o=l(e,n);return o.style.cssText=t,o}var _=500,w=i(()=>document.querySelector(".filter"));function c(){return`crdbook-view:${location.pathname}`}function S(){let e=sessionStorage.getItem(c());e&&(sessionStorage.removeItem(c()),addEventListener("load",()=>$(JSON.parse(e))))}function E(){let e=O(),t={folds:Object.fromEntries(y().map(({name:n,fold:o})=>[n,o.open])),anchor:e&&scrollY>0?e.id:"",offset:e?.getBoundingClientRect().top??0,y:scrollY,filter:w()?.value??""};sessionStorage.setItem(c(),JSON.stringify(t)),history.scrollRestoration="manual"}function $(e){let t=w();t&&e.filter&&(t.value=e.filter,t.dispatchEvent(new Event("input")));for(let{name:o,fold:r}of y())r.open=e.folds[o]??r.open;let n=document.getElementById(e.anchor);n?scrollTo(0,scrollY+n.getBoundingClientRect().top-e.offset):scrollTo(0,e.y),setTimeout(A,_)}function A(){let e=!!sessionStorage.getItem(c());history.scrollRestoration=e?"manual":"auto"}function O(){return[...document.querySelectorAll("main [id]")].find(t=>t.checkVisibility()&&t.getBoundingClientRect().top>=0)}function y(){let e=new Map;return[...document.querySelectorAll("details")].map(t=>{let n=t.parentElement?.id?"":t.firstElementChild?.textContent,o=`${t.closest("[id]")?.id} ${t.className} ${n}`,r=(e.get(o)??0)+1;return e.set(o,r),{name:`${o} ${r}`,fold:t}})}var k=250,B=1e3;async function a(e){let t=await V();if(!t){f(),setTimeout(a,B,e);return}if(x(),t.build!==e.build){e.isStandIn||E(),location.reload();return}t.error&&N(t)?h(t.error):g(),t.warnings.length>0&&b(t.warnings,t.warning_count),setTimeout(a,k,e)}async function V(){try{return await(await fetch("/.crdbook/state.json")).json()}catch{return null}}function N({only_in:e}){return!e||e.some(t=>location.pathname.includes(`/${t}`))}var v=document.currentScript,T=v.hasAttribute("data-stand-in");T||S();a({build:v.dataset.build,isStandIn:T});})();
