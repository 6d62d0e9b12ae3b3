"use strict";(()=>{function y(e){return e.toLocaleString("en")}function l(e,t){return`${y(e)} ${t}${e===1?"":"s"}`}function u(e,t,...o){let n=document.createElement(e);for(let[r,E]of Object.entries(t))n.setAttribute(r,E);return n.append(...o),n}function i(e){let t;return()=>t??=e()}var v=`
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
`,T=`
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
`,d=i(()=>s("pre",v,{id:".crdbook-error",role:"alert",tabindex:"0"})),L=i(()=>s("details",T,{id:".crdbook-warnings"}));function m(e){let t=d();t.isConnected&&t.textContent===e||(t.textContent=e,document.body.append(t))}function f(){d().remove()}function p(e,t){let o=L();if(o.isConnected)return;let n=s("summary","cursor: pointer");n.textContent=l(t,"warning");let r=s("div","margin: 0.5rem 0; white-space: pre-wrap");r.textContent=e.join(`

`),o.append(n,r),document.body.append(o)}function s(e,t,o={}){let n=u(e,o);return n.style.cssText=t,n}var C=500,x=i(()=>document.querySelector(".filter"));function c(){return`crdbook-view:${location.pathname}`}function g(){let e=sessionStorage.getItem(c());e&&(sessionStorage.removeItem(c()),addEventListener("load",()=>I(JSON.parse(e))))}function h(){let e=_(),t={folds:Object.fromEntries(b().map(({name:o,fold:n})=>[o,n.open])),anchor:e&&scrollY>0?e.id:"",offset:e?.getBoundingClientRect().top??0,y:scrollY,filter:x()?.value??""};sessionStorage.setItem(c(),JSON.stringify(t)),history.scrollRestoration="manual"}function I(e){let t=x();t&&e.filter&&(t.value=e.filter,t.dispatchEvent(new Event("input")));for(let{name:n,fold:r}of b())r.open=e.folds[n]??r.open;let o=document.getElementById(e.anchor);o?scrollTo(0,scrollY+o.getBoundingClientRect().top-e.offset):scrollTo(0,e.y),setTimeout(R,C)}function R(){let e=!!sessionStorage.getItem(c());history.scrollRestoration=e?"manual":"auto"}function _(){return[...document.querySelectorAll("main [id]")].find(t=>t.checkVisibility()&&t.getBoundingClientRect().top>=0)}function b(){let e=new Map;return[...document.querySelectorAll("details")].map(t=>{let o=t.parentElement?.id?"":t.firstElementChild?.textContent,n=`${t.closest("[id]")?.id} ${t.className} ${o}`,r=(e.get(n)??0)+1;return e.set(n,r),{name:`${n} ${r}`,fold:t}})}var A=250,O=1e3;async function a(e){let t=await $();if(!t){setTimeout(a,O,e);return}if(t.build!==e.build){e.isStandIn||h(),location.reload();return}t.error&&V(t)?m(t.error):f(),t.warnings.length>0&&p(t.warnings,t.warning_count),setTimeout(a,A,e)}async function $(){try{return await(await fetch("/.crdbook/state.json")).json()}catch{return null}}function V({only_in:e}){return!e||e.some(t=>location.pathname.includes(`/${t}`))}var w=document.currentScript,S=w.hasAttribute("data-stand-in");S||g();a({build:w.dataset.build,isStandIn:S});})();
