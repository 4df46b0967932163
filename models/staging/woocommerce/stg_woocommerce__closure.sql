select 'WooCommerce shows the page "Coming soon"' as cause

from {{ prefixed_table('woocommerce', 'options') }}
where option_name = 'woocommerce_coming_soon' and option_value = 'yes'
