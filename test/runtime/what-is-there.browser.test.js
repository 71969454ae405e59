import { describeScenarios } from '../support/project.js';

const files = {
  'public/index.html': `<!doctype html><title>Shop</title><a href="/me">New</a><button>Save draft</button>
    <label>E-mail address <input></label><iframe title="Card" src="/card.html"></iframe>`,
  'public/card.html': '<button>Pay now</button>',
  'public/covered.html':
    '<button>Buy</button><div id="cookies" style="position: fixed; inset: 0; background: #fff">Cookies</div>',
  'public/broken.html': '<h1>Cart</h1><script>fetch("/status?code=503").then(() => cart.draw())</script>',
};

describeScenarios(
  'a failure says what is there',
  { files, settings: { 'step-timeout': '2s', 'quiet-period': '100ms' } },
  {
    'under another role': { steps: ['Open /', 'Click button "New"'], says: /Nearest on the page: Click link "New"/ },
    'under a name that is alike': {
      steps: ['Open /', 'Fill "Email adress" with "a"'],
      says: /Nearest on the page: Fill (field )?"E-mail address" with "a"/,
    },
    'in a frame': { steps: ['Open /', 'Click link "Pay now"'], says: /Nearest on the page: Click button "Pay now"/ },
    'over the control': { steps: ['Open /covered.html', 'Click button "Buy"'], says: /^(?!.*Timeout).*cookies/is },
    'what went wrong before': {
      steps: ['Open /broken.html', 'Click button "Check out"'],
      says: /GET \/status got status 503.*The console has: .*cart is not defined/,
    },
  },
);
